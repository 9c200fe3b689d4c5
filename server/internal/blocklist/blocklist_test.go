package blocklist

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

func compile(t testing.TB, text string, bare BareNames) List {
	t.Helper()
	file, err := Compile(strings.NewReader(text), bare)
	if err != nil {
		t.Fatal(err)
	}
	list, err := Open(file)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func expect(t *testing.T, list List, blocked, open string) {
	t.Helper()
	for want, names := range map[bool]string{true: blocked, false: open} {
		for name := range strings.FieldsSeq(names) {
			if list.Blocks([]byte(name)) != want {
				t.Errorf("Blocks(%s) is not %v", name, want)
			}
		}
	}
}

const mixedList = "# title\na.example #ad\n0.0.0.0 b.example c.example\n127.0.0.1 localhost\n||d.example^\n*.e.example"

func TestHowAListWasSavedDoesNotMatter(t *testing.T) {
	clean := compile(t, mixedList, WithSubdomains)
	expect(t, clean, "a.example b.example c.example d.example e.example", "localhost example f.example title ad")
	if clean.Len() != 5 {
		t.Errorf("%d names, want 5", clean.Len())
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(mixedList)
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(mixedList, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(mixedList, "\n", "\r"),
		"UTF-16":       utf16,
		"upper case":   strings.ToUpper(mixedList),
		"spaces":       strings.ReplaceAll(strings.ReplaceAll(mixedList, " ", "\t "), "\n", " \n\n  "),
		"header":       "Domain\n" + mixedList,
		"twice":        mixedList + "\n" + mixedList,
	} {
		if compile(t, text, WithSubdomains).Checksum() != clean.Checksum() {
			t.Errorf("%s: compiled differently", name)
		}
	}
}

func TestFormats(t *testing.T) {
	for _, c := range []struct{ line, blocked, open string }{
		{"a.example", "a.example x.y.a.example", "xa.example a.example.org"},
		{"a.example.", "a.example", ""},
		{"a.example#note", "a.example", ""},
		{".a.example", "a.example x.a.example", ""},
		{"bücher.example", "xn--bcher-kva.example", ""},
		{"127.0.0.1\ta.example#note", "a.example", "x.a.example"},
		{":: a_b.example", "a_b.example", ""},
		{"192.0.2.1 a.example", "", "a.example"},
		{"0.0.0.0 0.0.0.0\nfe80::1%lo0 localhost\n127.0.0.1 localhost.localdomain", "", "0.0.0.0 localhost localhost.localdomain"},
		{"[Adblock Plus]\n! note\n||a.example^$important\n||zip^", "x.a.example a.zip", ""},
		{"||a.example^$third-party\n||a.example/ads\n||a.example", "", "a.example"},
		{"a.example##.banner\nb.example#@#.banner\nc.example#$#body { top: 0 }", "", "a.example b.example c.example"},
		{"||a.example^\n@@||ok.a.example^|\n||ad.ok.a.example^", "x.a.example ad.ok.a.example", "ok.a.example x.ok.a.example"},
		{"address=/a.example/b.example/#\nlocal=/c.example/\naddress=/d.example/0.0.0.0", "x.a.example b.example c.example d.example", ""},
		{"server=/a.example/127.0.0.1\nserver=/b.example/#\naddress=/c.example/192.0.2.1", "", "a.example b.example c.example"},
		{"server:\nlocal-zone: \"a.example.\" always_null\nlocal-zone: \"b.example\" transparent", "x.a.example", "b.example"},
		{"$TTL 300\na.example CNAME .\n*.b.example CNAME .", "a.example x.b.example", "x.a.example"},
		{"com", "", "a.com"},
	} {
		t.Run(c.line, func(t *testing.T) {
			expect(t, compile(t, c.line+"\nother.test", WithSubdomains), c.blocked, c.open)
		})
	}
	expect(t, compile(t, "a.example\n*.b.example", ExactOnly), "a.example x.b.example", "x.a.example")
}

func TestBadListsAreRefusedWithTheCause(t *testing.T) {
	for cause, text := range map[string]io.Reader{
		"no names":         strings.NewReader("# nothing yet\n"),
		"<!DOCTYPE html>":  strings.NewReader("<!DOCTYPE html>\n<p>Moved to\nlists.example\n</p>"),
		"longer than":      strings.NewReader(strings.Repeat("a", 2*maxLineBytes)),
		"connection reset": io.MultiReader(strings.NewReader("a.example\nb.exa"), iotest.ErrReader(errors.New("connection reset"))),
	} {
		if _, err := Compile(text, WithSubdomains); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about %q", err, cause)
		}
	}
}

func TestMergeAppliesExceptionsAcrossLists(t *testing.T) {
	file, err := Merge([]List{compile(t, "a.example\nb.example", WithSubdomains), compile(t, "@@||b.example^\nc.example", ExactOnly)})
	if err != nil {
		t.Fatal(err)
	}
	merged, err := Open(file)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, merged, "x.a.example c.example", "b.example x.c.example")
}

func TestOpenRefusesDamage(t *testing.T) {
	file, _ := Compile(strings.NewReader(mixedList), WithSubdomains)
	for i := range file {
		altered := bytes.Clone(file)
		altered[i] ^= 1
		if _, err := Open(altered); err == nil {
			t.Errorf("accepted a change in byte %d", i)
		}
		if _, err := Open(file[:i]); err == nil {
			t.Errorf("accepted the first %d bytes", i)
		}
	}
	unsorted := slices.Concat([]byte(magic), bytes.Repeat([]byte{9}, entryBytes), bytes.Repeat([]byte{1}, entryBytes))
	checksum := sha256.Sum256(unsorted)
	if _, err := Open(append(unsorted, checksum[:]...)); err == nil {
		t.Error("accepted entries out of order")
	}
}

// Routers in the field read what later servers write.
func TestCompiledFormatIsFixed(t *testing.T) {
	const want = "28edfcda2332c5eb0af22184edaed30a36308e211db581e0333f7af463a51a64"
	if got := compile(t, mixedList, WithSubdomains).Checksum(); got != want {
		t.Errorf("checksum %s, want %s", got, want)
	}
}

func TestLookupAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	randomName := func() string {
		labels := make([]string, 2+random.IntN(3))
		for i := range labels {
			labels[i] = fmt.Sprintf("n%d", random.IntN(120))
		}
		return strings.Join(labels, ".")
	}
	forms := map[rule]string{blockName: "0.0.0.0 %s\n", blockSubtree: "||%s^\n", allowSubtree: "@@||%s^\n"}
	for _, size := range []int{1, 2, 7, 20_000} {
		rules := map[string]rule{}
		var text strings.Builder
		var probes []string
		for range size {
			name, meaning := randomName(), rule(1+random.IntN(3))
			rules[name] = max(rules[name], meaning)
			fmt.Fprintf(&text, forms[meaning], name)
			probes = append(probes, name, "x."+name, randomName())
		}
		list := compile(t, text.String(), WithSubdomains)
		for _, name := range probes {
			decided := rules[name]
			for parent := name; decided == noRule && parent != ""; {
				if _, parent, _ = strings.Cut(parent, "."); rules[parent] != blockName {
					decided = rules[parent]
				}
			}
			if want := decided == blockName || decided == blockSubtree; list.Blocks([]byte(name)) != want {
				t.Fatalf("among %d names, Blocks(%s) is not %v", size, name, want)
			}
		}
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{mixedList, "address=/a.example/#", "@@||a^|$all", "local-zone: \"a\" static", "a.b##c", "é.fr cname ."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Compile(strings.NewReader(text), WithSubdomains)
		if err != nil {
			return
		}
		if list, err := Open(file); err != nil || list.Len() == 0 {
			t.Fatalf("compiled to %d names: %v", list.Len(), err)
		}
	})
}
