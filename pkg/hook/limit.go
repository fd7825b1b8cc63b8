package hook

import (
	"errors"
	"math"
	"strconv"
)

// Limit is a budget: a whole number, or Unlimited, which JSON spells "Infinity".
type Limit int

// Unlimited is the limit that is never reached.
const Unlimited Limit = math.MaxInt

const infinity = "Infinity"

func (l Limit) String() string {
	if l == Unlimited {
		return infinity
	}
	return strconv.Itoa(int(l))
}

// MarshalJSON writes a number, or the string "Infinity".
func (l Limit) MarshalJSON() ([]byte, error) {
	if l == Unlimited {
		return []byte(`"` + infinity + `"`), nil
	}
	return []byte(l.String()), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (l *Limit) UnmarshalJSON(data []byte) error {
	if string(data) == `"`+infinity+`"` {
		*l = Unlimited
		return nil
	}
	n, err := strconv.Atoi(string(data))
	if err != nil {
		return errors.New(`want a whole number or "Infinity"`)
	}
	*l = Limit(n)
	return nil
}
