package admin

import (
	"errors"
	"net/mail"
	"regexp"
	"slices"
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
	// anyWord is set when nothing tells an entry from a stray word, such as a remark in the next column.
	anyWord bool
	// split finds the entries in what lay between two separators.
	split func(cell string) []string
	check func(entry string) (string, error)
}

var (
	// A cell ends at a comma, a semicolon or a tab, unless that is inside quotes.
	cellPattern  = regexp.MustCompile(`(?:"[^"]*"|[^,;\t])+`)
	namedAddress = regexp.MustCompile(`<([^<>]*)>`)

	codeList = listKind{
		field: "codes", header: regexp.MustCompile(`(?i)^([a-z]+[ _])*(codes?|keys?|vouchers?|coupons?)$`), check: checkCode, anyWord: true,
		split: func(cell string) []string { return []string{cell} },
	}
	addressList = listKind{
		field: "emails", header: regexp.MustCompile(`(?i)^(e-?mails?|(e-?mail[ _])?address(es)?)$`),
		split: splitAddresses, check: checkAddress,
	}
)

// read returns the distinct good entries of pasted lines, and accounts for the rest.
func (kind listKind) read(lines []string) (entries []string, intake Intake, err error) {
	rows := rowsOf(lines)
	isHeader := func(row []string) bool { return slices.ContainsFunc(row, kind.header.MatchString) }
	if at := slices.IndexFunc(rows, isHeader); kind.anyWord && at >= 0 {
		if len(rows[at]) > 1 {
			return nil, intake, fault.Field(kind.field, "This is a table with several columns. Paste only the column of %s", kind.field)
		}
		for _, cell := range slices.Concat(rows[:at]...) {
			intake.leaveOut(&intake.Invalid, cell, "Comes before the column's title")
		}
		rows = rows[at:]
	}
	seen := map[string]bool{}
	for _, cell := range slices.DeleteFunc(slices.Concat(rows...), kind.header.MatchString) {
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

// rowsOf returns the cells of each line, without their quotes and without the empty ones.
func rowsOf(lines []string) (rows [][]string) {
	for line := range strings.FieldsFuncSeq(strings.Join(lines, "\n"), func(r rune) bool { return r == '\r' || r == '\n' }) {
		var row []string
		for _, cell := range cellPattern.FindAllString(line, -1) {
			cell = validate.Trim(cell)
			if bare := strings.TrimSuffix(strings.TrimPrefix(cell, `"`), `"`); len(bare) == len(cell)-2 {
				cell = validate.Trim(bare)
			}
			if cell != "" {
				row = append(row, cell)
			}
		}
		rows = append(rows, row)
	}
	return rows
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
