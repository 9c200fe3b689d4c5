package billing_test

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stripe/stripe-mock/embedded"
	mock "github.com/stripe/stripe-mock/server"

	"porchlight/server/internal/stripefake"
)

// Our fake accepts what we thought Stripe accepts. So every shape of request that it gets is also put
// to stripe-mock, which knows Stripe's own description of its API.

var (
	shapes sync.Map
	// What differs between two requests of one shape: numbers, ids and addresses.
	particulars = regexp.MustCompile(`[a-z2-7]{20}|\d+`)
)

type sample struct{ route, method, path, form string }

func remember(route string, r *http.Request) {
	form := r.Form.Encode()
	shapes.Store(route+particulars.ReplaceAllString(form, "0"), sample{route, r.Method, r.URL.Path, form})
}

func TestMain(m *testing.M) {
	code := m.Run()
	problems, err := validateShapes()
	if err != nil || len(problems) > 0 {
		fmt.Println("FAIL: stripe-mock:", err, "\n"+strings.Join(problems, "\n"))
		code = 1
	}
	os.Exit(code)
}

func validateShapes() (problems []string, err error) {
	fixtures, err := mock.LoadFixtures(embedded.OpenAPIFixtures, "")
	if err != nil {
		return nil, err
	}
	spec, err := mock.LoadSpec(embedded.OpenAPISpec, "")
	if err != nil {
		return nil, err
	}
	// Its API version is a later one of our release train, so the strict check is off.
	stub, err := mock.NewStubServer(fixtures, spec, false, false)
	if err != nil {
		return nil, err
	}
	if refusal(stub, sample{method: "POST", path: "/v1/customers", form: "no_such_parameter=1"}) == "" {
		problems = append(problems, "it accepts a wrong request, and so checks nothing")
	}
	seen := map[string]bool{}
	for _, value := range shapes.Range {
		request := value.(sample)
		seen[request.route] = true
		if reason := refusal(stub, request); reason != "" {
			problems = append(problems, fmt.Sprintf("%+v: %s", request, reason))
		}
	}
	for _, route := range stripefake.Routes() {
		if !seen[route] && flag.Lookup("test.run").Value.String() == "" {
			problems = append(problems, "no test made the request "+route)
		}
	}
	return problems, nil
}

func refusal(stub *mock.StubServer, request sample) string {
	r := httptest.NewRequest(request.method, request.path+"?"+request.form, nil)
	if request.method == http.MethodPost {
		r = httptest.NewRequest(request.method, request.path, strings.NewReader(request.form))
	}
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.Header.Set("Authorization", "Bearer "+stripefake.SecretKey)
	answer := httptest.NewRecorder()
	// It prints every request.
	stdout := os.Stdout
	os.Stdout = nil
	stub.HandleRequest(answer, r)
	if os.Stdout = stdout; answer.Code != http.StatusOK {
		return answer.Body.String()
	}
	return ""
}
