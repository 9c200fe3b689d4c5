package admin

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestPastedLists(t *testing.T) {
	for _, row := range []struct {
		kind             listKind
		text, want       string
		skipped, invalid int
	}{
		{addressList, "\uFEFFEmail\r\n A@example.com ,b@example.com;\r\n\r\n\"c@example.com\"\ta@EXAMPLE.com\r", "a@example.com b@example.com c@example.com", 1, 0},
		{addressList, `"Support, Night" <a@example.com>, Day <b@example.com>`, "a@example.com b@example.com", 0, 0},
		{addressList, "a@example.com b@example.com", "a@example.com b@example.com", 0, 0},
		{addressList, "first last@example.com\nnobody\na..b@example.com\nok@example.com", "ok@example.com", 0, 3},
		{addressList, "\"unclosed@example.com\nok@example.com", "ok@example.com", 0, 1},
		{codeList, "Activation Code\r\nAb-12,  Cd-34 \r\n\r\nAb-12", "Ab-12 Cd-34", 1, 0},
		{codeList, "AAAA BBBB\nabc\nGOOD\nnaïve\n" + strings.Repeat("x", 129), "GOOD", 0, 4},
		{codeList, "sep=;\nInventory\ncode\nAb-12\ncode\nCd-34", "Ab-12 Cd-34", 0, 2},
		{codeList, " \r\n,", "", 0, 0},
	} {
		entries, intake, err := row.kind.read(strings.Split(row.text, "\n"))
		if err != nil || strings.Join(entries, " ") != row.want || intake.Skipped != row.skipped || intake.Invalid != row.invalid {
			t.Errorf("%q reads as %q, %+v, %v", row.text, entries, intake, err)
		}
	}
}

func TestAnotherColumnNeverBecomesCodes(t *testing.T) {
	if entries, _, err := codeList.read([]string{"Code,Remarks", "Ab-12,checked"}); err == nil {
		t.Errorf("a table reads as %q", entries)
	}
}

func TestSeparatorsNeverChangeAList(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	separators := []string{"\n", "\r\n", "\r", ",", ", ", ";", "\t", "\n\n", " \n ", ",\r\n"}
	for range 300 {
		var want []string
		var text strings.Builder
		for i := range random.IntN(20) {
			want = append(want, fmt.Sprintf("reader%d@example.com", i))
			fmt.Fprintf(&text, []string{"%s%s", `"%s"%s`}[random.IntN(2)], want[i], separators[random.IntN(len(separators))])
		}
		for _, kind := range []listKind{addressList, codeList} {
			if got, intake, _ := kind.read([]string{text.String()}); !slices.Equal(got, want) || len(intake.LeftOut) > 0 {
				t.Fatalf("%q reads as %q, %+v", text.String(), got, intake)
			}
		}
	}
}

func TestLongListsAreBounded(t *testing.T) {
	if _, intake, _ := codeList.read([]string{strings.Repeat("x,", 5000)}); intake.Invalid != 5000 || len(intake.LeftOut) != maxLeftOutNamed {
		t.Errorf("%d are invalid, and %d named", intake.Invalid, len(intake.LeftOut))
	}
	lines := make([]string, maxPasted+1)
	for i := range lines {
		lines[i] = fmt.Sprint("CODE", i)
	}
	if _, _, err := codeList.read(lines); err == nil {
		t.Error("a list past the limit was taken")
	}
}

func FuzzPastedList(f *testing.F) {
	f.Add("Email\r\n\"A, B\" <a@example.com>; b@example.com\tCODE-1")
	f.Add(`"`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, kind := range []listKind{addressList, codeList} {
			entries, _, _ := kind.read([]string{text})
			if again, _, _ := kind.read(entries); !slices.Equal(again, entries) {
				t.Fatalf("%q reads as %q, which reads as %q", text, entries, again)
			}
		}
	})
}
