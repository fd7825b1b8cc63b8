//go:build !linux

package checkpoint

import "errors"

func swap(string, string) error { return errors.ErrUnsupported }
