package admin

import (
	"encoding/json"
	"slices"
)

// masked stands for a secret. Sent back in an edit, it keeps that secret.
const masked = "••••"

// In a secret setting, any text but these fields' is taken for a secret, so a new field starts hidden.
var shownFields = []string{"ssid"}

// asJSON returns a setting's value as maps, lists and scalars.
func asJSON(value any) (tree any) {
	// A setting is stored as JSON, so it has that form.
	text, _ := json.Marshal(value)
	_ = json.Unmarshal(text, &tree)
	return tree
}

func mask(tree any) any {
	switch node := tree.(type) {
	case string:
		if node != "" {
			return masked
		}
	case []any:
		for i, item := range node {
			node[i] = mask(item)
		}
	case map[string]any:
		for field, item := range node {
			if !slices.Contains(shownFields, field) {
				node[field] = mask(item)
			}
		}
	}
	return tree
}

// unmask puts back what stood at each masked place.
func unmask(edited, original any) any {
	switch node := edited.(type) {
	case string:
		if node == masked {
			return original
		}
	case []any:
		before, _ := original.([]any)
		for i := range node[:min(len(node), len(before))] {
			node[i] = unmask(node[i], before[i])
		}
	case map[string]any:
		before, _ := original.(map[string]any)
		for field, item := range node {
			node[field] = unmask(item, before[field])
		}
	}
	return edited
}
