package text

import (
	"errors"
	"fmt"
	"net/netip"
	"testing"
)

func TestDecodeJSONNamesCauseAndPlace(t *testing.T) {
	for data, want := range map[string]string{
		`{"n":1.5}`:               "7: n: expected a whole number, found a JSON number 1.5",
		`{"names":["a",0]}`:       "14: names: expected a string, found a JSON number",
		`{"names":true}`:          "12: names: expected an array, found a JSON bool",
		`{"text":1}`:              "8: text: expected a string, found a JSON number",
		`7`:                       "0: expected an object, found a JSON number",
		`{"names":["x"],"x"  :1}`: `15: unknown field "x"`,
		`{"n":1} x`:               "8: text follows the object",
		`{"n":1`:                  "6: the JSON ends too soon; is the file cut short?",
		`{n}`:                     "1: not JSON: invalid character 'n' looking for beginning of object key string",
	} {
		var into struct {
			N     int         `json:"n"`
			Names []string    `json:"names"`
			Text  *netip.Addr `json:"text"`
		}
		err := DecodeJSON([]byte(data), &into)
		if e, ok := errors.AsType[*JSONError](err); !ok || fmt.Sprint(e.Offset, ": ", e) != want {
			t.Errorf("%s: got %#v, want %s", data, err, want)
		}
	}
}
