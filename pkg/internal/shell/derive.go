package shell

func (f *frame) derive(*Command, string, Word, bool) {}
