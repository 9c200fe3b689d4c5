package vpnconf

import (
	"regexp"
	"strings"
	"unicode"
)

// directive is one line of an OpenVPN file, or one <block>.
type directive struct {
	line int
	name string
	args []string
	// body holds the lines of a block, and is nil for a line.
	body []string
}

var openingTag = regexp.MustCompile(`^<([\w-]+)>`)

// directivesOf reads lines, the first of which has the given number.
func directivesOf(lines []string, firstLine int) ([]directive, error) {
	var found []directive
	for i := 0; i < len(lines); i++ {
		number := firstLine + i
		if tag := openingTag.FindStringSubmatch(lines[i]); tag != nil {
			name := strings.ToLower(tag[1])
			body, closed := blockBody(lines[i][len(tag[0]):], lines[i+1:], "</"+name+">")
			if !closed {
				return nil, refuse(FieldConfig, "Line %d: <%.20s> is never closed, so the file is cut short", number, name)
			}
			found = append(found, directive{line: number, name: name, body: body})
			i += len(body) - 1
			continue
		}
		if words := wordsOf(lines[i]); len(words) > 0 {
			name := strings.ToLower(strings.TrimPrefix(words[0], "--"))
			found = append(found, directive{line: number, name: name, args: words[1:]})
		}
	}
	return found, nil
}

// blockBody returns one entry for each line that the block touches, without the tags.
func blockBody(afterTag string, following []string, closingTag string) (body []string, closed bool) {
	for line := afterTag; ; line, following = following[0], following[1:] {
		if start := len(line) - len(closingTag); start >= 0 && strings.EqualFold(line[start:], closingTag) {
			return append(body, line[:start]), true
		}
		if body = append(body, line); len(following) == 0 {
			return nil, false
		}
	}
}

// wordsOf splits a line as OpenVPN does: quotes and comments count only at the start of a word, and
// a backslash escapes everywhere but in single quotes.
func wordsOf(line string) []string {
	var words []string
	var word strings.Builder
	var quote rune
	var inWord, escaped bool
	for _, r := range line {
		switch {
		case escaped:
			word.WriteRune(r)
			escaped = false
		case r == '\\' && quote != '\'':
			inWord, escaped = true, true
		case quote != 0 && r == quote, quote == 0 && inWord && unicode.IsSpace(r):
			words = append(words, word.String())
			word.Reset()
			quote, inWord = 0, false
		case inWord:
			word.WriteRune(r)
		case r == '#' || r == ';':
			return words
		case r == '"' || r == '\'':
			quote, inWord = r, true
		case !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		}
	}
	if inWord {
		words = append(words, word.String())
	}
	return words
}

var (
	plainWord   = regexp.MustCompile(`^[\w.:@=+!/-]+$`)
	quoteEscape = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

func lineOf(name string, args ...string) string {
	words := []string{name}
	for _, arg := range args {
		if !plainWord.MatchString(arg) {
			arg = `"` + quoteEscape.Replace(arg) + `"`
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ") + "\n"
}
