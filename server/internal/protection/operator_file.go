package protection

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"porchlight/server/internal/zones"
)

// parseList reads an operator's JSON array, and names every entry that is wrong. check also puts an
// entry in its usual form, and returns the name that must be unique.
func parseList[T any](text []byte, check func(*T) (name string, err error)) ([]T, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	var entries []json.RawMessage
	err := json.Unmarshal(text, &entries)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("is not JSON: line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	if err != nil {
		return nil, errors.New("must be a JSON array, as in [{…}, {…}]")
	}
	list, seen := make([]T, len(entries)), map[string]bool{}
	var problems []error
	for i, entry := range entries {
		decoder := json.NewDecoder(bytes.NewReader(entry))
		decoder.DisallowUnknownFields()
		var name string
		if err = decoder.Decode(&list[i]); err == nil {
			name, err = check(&list[i])
		}
		if err == nil && seen[name] {
			err = fmt.Errorf("%q is listed twice", name)
		}
		if seen[name] = true; err != nil {
			problems = append(problems, fmt.Errorf("entry %d: %w", i+1, err))
		}
	}
	return list, errors.Join(problems...)
}

func cleanCountry(code *string) error {
	if *code = strings.ToUpper(strings.TrimSpace(*code)); zones.CountryName(*code) == "" {
		return fmt.Errorf("the country %q is not an ISO 3166 code such as US or GB", *code)
	}
	return nil
}
