package openwrt

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// ownPrefix starts the name of every UCI section that the agent made.
const ownPrefix = "porchlight_"

// options holds a section's values. Several values make a list, and none means that the option is absent.
type options map[string][]string

type section struct {
	name, kind string
	options    options
}

func (s *section) get(option string) string { return strings.Join(s.options[option], " ") }

func (s *section) set(option string, values ...string) { s.options[option] = values }

// lists reports whether an option holds a word, as a list or in one string.
func (s *section) lists(option, word string) bool {
	return slices.Contains(strings.Fields(s.get(option)), word)
}

func (s *section) isOn(option string) bool {
	return slices.Contains([]string{"1", "on", "true", "yes", "enabled"}, s.get(option))
}

// config is one UCI file, such as "wireless".
type config struct {
	name     string
	sections []*section
}

func (c *config) find(name string) *section {
	if i := slices.IndexFunc(c.sections, func(s *section) bool { return s.name == name }); i >= 0 {
		return c.sections[i]
	}
	return nil
}

func (c *config) ofKind(kind string) []*section {
	return slices.DeleteFunc(slices.Clone(c.sections), func(s *section) bool { return s.kind != kind })
}

// put makes or replaces one of the agent's own sections, from pairs of option and value.
func (c *config) put(name, kind string, pairs ...string) *section {
	made := &section{name: ownPrefix + name, kind: kind, options: options{}}
	for pair := range slices.Chunk(pairs, 2) {
		made.options[pair[0]] = append(made.options[pair[0]], pair[1])
	}
	c.sections = append(slices.DeleteFunc(c.sections, func(s *section) bool { return s.name == made.name }), made)
	return made
}

// dropOwn removes those of the agent's own sections whose names go on with a prefix.
func (c *config) dropOwn(prefix string) {
	c.sections = slices.DeleteFunc(c.sections, func(s *section) bool { return strings.HasPrefix(s.name, ownPrefix+prefix) })
}

func (c *config) clone() *config {
	copied := &config{name: c.name}
	for _, s := range c.sections {
		copied.sections = append(copied.sections, &section{s.name, s.kind, maps.Clone(s.options)})
	}
	return copied
}

// commandsTo lists the lines of `uci batch` that turn this config into another.
func (c *config) commandsTo(wanted *config) []string {
	var commands []string
	for _, old := range c.sections {
		if wanted.find(old.name) == nil {
			commands = append(commands, "delete "+c.name+"."+old.name)
		}
	}
	for _, next := range wanted.sections {
		path, had := c.name+"."+next.name, options{}
		if old := c.find(next.name); old != nil {
			had = old.options
		} else {
			commands = append(commands, "set "+path+"="+next.kind)
		}
		all := maps.Clone(had)
		maps.Copy(all, next.options)
		for _, option := range slices.Sorted(maps.Keys(all)) {
			commands = append(commands, optionCommands(path+"."+option, had[option], next.options[option])...)
		}
	}
	return commands
}

func optionCommands(path string, had, wanted []string) (commands []string) {
	if slices.Equal(had, wanted) {
		return nil
	}
	if len(had) > 0 && len(wanted) != 1 {
		commands = append(commands, "delete "+path)
	}
	verb := "add_list "
	if len(wanted) == 1 {
		verb = "set "
	}
	for _, value := range wanted {
		commands = append(commands, verb+path+"='"+strings.ReplaceAll(value, "'", `'\''`)+"'")
	}
	return commands
}

// readConfig includes the changes that are staged and not yet committed, as the services do.
func (r *router) readConfig(ctx context.Context, name string) (*config, error) {
	if !r.hasConfig(name) {
		return &config{name: name}, nil
	}
	output, err := r.run(ctx, "", "uci", "-X", "show", name)
	if err != nil {
		return nil, err
	}
	return parseShow(name, string(output))
}

// parseShow reads lines of the forms name.section=kind and name.section.option='value' 'value'.
func parseShow(name, text string) (*config, error) {
	parsed := &config{name: name}
	for text != "" {
		path, rest, ok := strings.Cut(text, "=")
		parts := strings.Split(path, ".")
		var values []string
		if ok {
			values, text, ok = cutValues(rest)
		}
		switch last := len(parsed.sections) - 1; {
		case ok && len(parts) == 2 && len(values) == 1:
			parsed.sections = append(parsed.sections, &section{parts[1], values[0], options{}})
		case ok && len(parts) == 3 && last >= 0 && parsed.sections[last].name == parts[1]:
			parsed.sections[last].options[parts[2]] = values
		default:
			return nil, fmt.Errorf("the router's %s settings are in a form that Porchlight cannot read", name)
		}
	}
	return parsed, nil
}

// cutValues reads the words of one line, which are quoted as for a shell and may hold line ends.
func cutValues(text string) (values []string, rest string, ok bool) {
	var word []byte
	quoted, started := false, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\'':
			quoted, started = !quoted, true
		case c == '\\' && !quoted && i+1 < len(text):
			i++
			word, started = append(word, text[i]), true
		case (c == ' ' || c == '\n') && !quoted:
			if started {
				values, word, started = append(values, string(word)), nil, false
			}
			if c == '\n' {
				return values, text[i+1:], true
			}
		default:
			word, started = append(word, c), true
		}
	}
	return nil, "", false
}
