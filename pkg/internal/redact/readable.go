package redact

import "strings"

// followers lists, for each letter from a to z, the letters that often follow it in English words and in identifiers.
// These are 95% of the pairs in such words, and 41% of those in generated text.
var followers = [26]string{
	"bcdgiklmnprstuvwxy", "aeijlorsuy", "acehiklmorstu", "adeilorsu", "abcdefgilmnopqrstvwxy", "aefilorstu", "aehilnorsu", "aeiort",
	"abcdefglmnoprstvxz", "ou", "eisy", "adeilopstuy", "abdeimopsu", "acdefgiklnopstuv", "abcdfgiklmnoprstuvwx", "aehiloprstuy", "u",
	"acdefgiklmnoprstuvy", "acefhiklnopstuwy", "acdefhilmnoprstuy", "abcefilmnprst", "aei", "aeinors", "eipt", "npst", "e",
}

// isReadable reports whether a run of letters could be a word, or several joined.
func isReadable(word string) bool {
	if len(word) < 3 || !all(word, isLetter) {
		return false
	}
	rare, vowels := 0, 0
	for i := range len(word) {
		c := word[i] | 0x20
		if isOneOf(c, "aeiouy") {
			vowels++
		}
		if i > 0 && !isOneOf(c, followers[word[i-1]|0x20-'a']) {
			rare++
		}
	}
	return vowels*6 >= len(word) && rare <= max(min(len(word)/6, 2), len(word)/9)
}

// readableSize returns how many bytes of s are in readable words. In a run of mixed case, a word needs four letters to count.
func readableSize(s string) (size int) {
	for start, word := range pieces(s) {
		apart := !isLetter(byteAt(s, start-1)) && !isLetter(byteAt(s, start+len(word)))
		if (apart || len(word) > 3 && isLower(lastByte(word))) && isReadable(word) {
			size += len(word)
		}
	}
	return size
}

// parts splits s at all but letters and digits.
func parts(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return r < 0x80 && !isAlnum(byte(r)) })
}

// isPhrase reports whether s is mostly words, with no long part that is not. A generated token is not.
func isPhrase(s string) bool {
	readable, size := 0, 0
	for _, part := range parts(s) {
		words := readableSize(part)
		if len(part) >= longPart && (words*2 < len(part) || !isWords(part)) {
			return false
		}
		readable, size = readable+words, size+len(part)
	}
	return readable > 0 && readable*2 >= size
}

// longPart is the length from which a run of letters and digits is enough to be a secret.
const longPart = 12

// isSlugOfWords reports whether s is short lower-case parts, one of them a word, as the names of algorithms and objects are.
func isSlugOfWords(s string) bool {
	found := false
	for _, part := range parts(s) {
		if has(part, isUpper) || len(part) >= longPart && !isPhrase(part) {
			return false
		}
		found = found || isReadable(part) || wordList("ssh sha2 jwt gpt").has(part)
	}
	return found
}

// isTyped reports whether a person could have made value up at the keyboard, from words, short numbers and runs such as "abc123".
func isTyped(value string) bool {
	if len(value) <= 6 && isWords(value) || len(value) <= 4 {
		return true
	}
	odd, numbers := 0, 0
	for i, piece := range pieces(value) {
		end := i + len(piece)
		switch apart := !isAlnum(byteAt(value, i-1)) && !isLetter(byteAt(value, end)); {
		case !isAlnum(piece[0]):
			if !isOneOf(value[i], "-_.:/ ") && i < len(value)-1 {
				odd++
			}
		case isRun(piece) || isReadable(piece) && (apart || len(piece) > 3) || isSampleWord(piece) || apart && len(piece) <= 3:
		case i == 0 && len(piece) <= 5 && all(piece, isLower) && isOneOf(byteAt(value, end), "-_"): // a vendor's prefix
		case isDigit(piece[0]) && len(piece) <= 4 && numbers < 2:
			numbers++
		default:
			odd += len(piece)
		}
	}
	return odd <= 2 && odd*5 <= len(value)
}

// isRun reports whether s repeats one character, or follows the alphabet, the digits or a row of the keyboard.
func isRun(s string) bool {
	const rows = "abcdefghijklmnopqrstuvwxyz 01234567890123456789012345678901234567890 9876543210 qwertyuiop asdfghjkl zxcvbnm deadbeef"
	return len(s) >= 3 && (strings.Trim(s, s[:1]) == "" || strings.Contains(rows, strings.ToLower(s)))
}
