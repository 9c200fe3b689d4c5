package validate

import (
	"encoding/json"
	"errors"
	"os"
	"testing"

	"porchlight/server/internal/fault"
)

func TestCasesSharedWithTheApps(t *testing.T) {
	rules := map[string]func(field, text string) (string, error){
		"email": Email, "password": Password, "routerName": RouterName, "deviceName": DeviceName,
		"profileName": ProfileName, "wifiName": WiFiName, "wifiPassword": WiFiPassword,
		"activationCode": ActivationCode,
	}
	text, err := os.ReadFile("../../../shared/validation-cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases map[string][]struct{ Input, Value, Message string }
	if err := json.Unmarshal(text, &cases); err != nil {
		t.Fatal(err)
	}
	if len(cases) != len(rules) {
		t.Fatalf("the file has %d rules, and this test knows %d", len(cases), len(rules))
	}
	for name, rows := range cases {
		for _, row := range rows {
			value, err := rules[name]("field", row.Input)
			var message string
			if problem, ok := errors.AsType[*fault.Error](err); ok {
				message = problem.Message
			}
			if value != row.Value || message != row.Message {
				t.Errorf("%s(%q) = %q, %q; want %q, %q", name, row.Input, value, message, row.Value, row.Message)
			}
		}
	}
}

func TestLabel(t *testing.T) {
	for input, want := range map[string]string{"小明的手机": "小明的手机", "\xff\xfe\x00": "", "\ta\r\nb\t": "ab", "123456789": "12345678"} {
		if got := Label(input, 8); got != want {
			t.Errorf("Label(%q) = %q, want %q", input, got, want)
		}
	}
}
