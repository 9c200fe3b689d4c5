package admin

import (
	"errors"
	"net/mail"
	"regexp"
	"strings"
	"unicode"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/validate"
)

const (
	maxPasted       = 50_000
	maxLeftOutNamed = 100
	maxQuotedRunes  = 80
	minCodeBytes    = 4
	maxCodeBytes    = 128
)

// Intake says what became of a pasted list.
type Intake struct {
	Added, Skipped, Invalid int
	// LeftOut names the first of the skipped and invalid entries.
	LeftOut []LeftOut
}

// LeftOut is an entry that was not taken.
type LeftOut struct{ Value, Reason string }

func (i *Intake) leaveOut(count *int, value, reason string) {
	*count++
	if len(i.LeftOut) < maxLeftOutNamed {
		i.LeftOut = append(i.LeftOut, LeftOut{validate.Label(value, maxQuotedRunes), reason})
	}
}

// listKind says how to read the entries of a list.
type listKind struct {
	field string
	// header matches the title of a spreadsheet's column.
	header *regexp.Regexp
	// split finds the entries in what lay between two separators.
	split func(cell string) []string
	check func(entry string) (string, error)
}

var (
	// A cell ends at a line end, a comma, a semicolon or a tab, unless that is inside quotes.
	cellPattern  = regexp.MustCompile(`(?:"[^"\r\n]*"|[^,;\t\r\n])+`)
	namedAddress = regexp.MustCompile(`<([^<>]*)>`)

	codeList = listKind{
		field: "codes", header: regexp.MustCompile(`(?i)^([a-z]+[ _])*(codes?|keys?|vouchers?|coupons?)$`), check: checkCode,
		split: func(cell string) []string { return []string{cell} },
	}
	addressList = listKind{
		field: "emails", header: regexp.MustCompile(`(?i)^(e-?mails?|(e-?mail[ _])?address(es)?)$`),
		split: splitAddresses, check: checkAddress,
	}
)

// read returns the distinct good entries of pasted lines, and accounts for the rest.
func (kind listKind) read(lines []string) (entries []string, intake Intake, err error) {
	seen := map[string]bool{}
	for _, cell := range cellPattern.FindAllString(strings.Join(lines, "\n"), -1) {
		cell = validate.Trim(cell)
		if bare := strings.TrimSuffix(strings.TrimPrefix(cell, `"`), `"`); len(bare) == len(cell)-2 {
			cell = validate.Trim(bare)
		}
		if cell == "" || (len(entries) == 0 && kind.header.MatchString(cell)) {
			continue
		}
		for _, text := range kind.split(cell) {
			switch entry, err := kind.check(text); {
			case err != nil:
				intake.leaveOut(&intake.Invalid, text, err.Error())
			case seen[entry]:
				intake.leaveOut(&intake.Skipped, text, "Repeats an earlier entry")
			default:
				seen[entry], entries = true, append(entries, entry)
			}
		}
		if len(entries) > maxPasted {
			return nil, Intake{}, fault.Field(kind.field, "A list can have at most %d entries", maxPasted)
		}
	}
	return entries, intake, nil
}

func splitAddresses(cell string) []string {
	if named := namedAddress.FindStringSubmatch(cell); named != nil && strings.Count(cell, "@") == 1 {
		return []string{named[1]}
	}
	// With more words than addresses, "jo smith@example.com" could send mail to a stranger.
	if words := strings.Fields(cell); strings.Count(cell, "@") == len(words) {
		return words
	}
	return []string{cell}
}

func checkAddress(text string) (string, error) {
	email, err := validate.Email("", text)
	if _, unsendable := mail.ParseAddress(email); errors.Join(err, unsendable) != nil {
		return "", fault.BadInput.Because("Not an email address")
	}
	return email, nil
}

// A partner's code is kept exactly, since its case and dashes may matter to the partner.
func checkCode(text string) (string, error) {
	switch {
	case strings.ContainsFunc(text, unicode.IsSpace):
		return "", fault.BadInput.Because("Has a space: put each code on a line of its own")
	case len(text) < minCodeBytes || len(text) > maxCodeBytes:
		return "", fault.BadInput.Because("A code has %d to %d characters", minCodeBytes, maxCodeBytes)
	case strings.ContainsFunc(text, func(r rune) bool { return r < '!' || r > '~' || r == '"' }):
		return "", fault.BadInput.Because("Has a quotation mark or a character that is not ASCII")
	}
	return text, nil
}
