package checkpoint

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
)

// A record is one line: the CRC of its JSON in hex, a space, and the JSON. A damaged one is never believed.

func encodeRecord(value any) []byte {
	data, _ := json.Marshal(value) // the store's types all encode
	return append(append(fmt.Appendf(make([]byte, 0, len(data)+10), "%08x ", crc32.ChecksumIEEE(data)), data...), '\n')
}

func decodeRecord(line []byte, into any) bool {
	sum, data, _ := bytes.Cut(bytes.TrimSuffix(line, []byte("\n")), []byte(" "))
	return string(sum) == fmt.Sprintf("%08x", crc32.ChecksumIEEE(data)) && json.Unmarshal(data, into) == nil
}

// readRecord reads the first record of a file, and reports whether it is whole. It needs no lock: a slow reader may
// find its file being reused by swapRecord, so a record counts as damaged only if it reads the same twice.
func readRecord(path string, into any) bool {
	for previous := []byte(nil); ; {
		line := firstLine(path)
		if bytes.Equal(line, previous) {
			return false
		}
		if previous = line; decodeRecord(line, into) {
			return true
		}
	}
}

func firstLine(path string) []byte {
	file, err := os.OpenFile(path, readFlags, 0)
	if err != nil {
		return nil
	}
	defer file.Close()
	line, _ := bufio.NewReader(file).ReadBytes('\n') // a short read fails the check
	return line
}

func writeRecord(path string, value any) error {
	return replaceFile(path, func(to io.Writer) error {
		_, err := to.Write(encodeRecord(value))
		return err
	})
}

// swapRecord is writeRecord for a file that every hook rewrites, under a lock. It fills a spare file and swaps the two, so a
// kill still leaves the old record or the new. That is far quicker than making one file and freeing another.
func swapRecord(path string, value any) error {
	spare := filepath.Join(filepath.Dir(path), unfinishedPrefix+filepath.Base(path))
	if err := overwrite(spare, encodeRecord(value)); err != nil {
		_ = os.Remove(spare)
		return writeRecord(path, value)
	}
	if swap(spare, path) != nil { // this is the first record, or the file system can't swap
		return os.Rename(spare, path)
	}
	return nil
}

// overwrite puts a record at the start of a file. Less than a block of older text may stay behind it, which nothing reads.
func overwrite(path string, record []byte) error {
	file, err := os.OpenFile(path, readFlags|os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(record, 0)
	if size, _ := file.Seek(0, io.SeekEnd); err == nil && size > onDisk(int64(len(record))) {
		err = file.Truncate(int64(len(record)))
	}
	return errors.Join(err, file.Close())
}
