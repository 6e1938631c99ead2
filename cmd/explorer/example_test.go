package explorer_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/heapc/heapc/cmd/explorer"
)

// The explorer can lie under any path of a larger server.
func ExampleNew() {
	mux := http.NewServeMux()
	mux.Handle("/heaps/", http.StripPrefix("/heaps", explorer.New(explorer.Options{Hosts: []string{"desk.test"}})))

	for _, host := range []string{"localhost", "desk.test", "other.test"} {
		page := httptest.NewRecorder()
		mux.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "http://"+host+"/heaps/", nil))
		fmt.Println(host, page.Code)
	}
	// Output:
	// localhost 200
	// desk.test 200
	// other.test 403
}
