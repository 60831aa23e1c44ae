package rule

// Figures is a group of numbers with one separator, such as 3/4 or 2026-03-13.
type Figures struct {
	Parts     [3]int
	Widths    [3]int // digits in each part
	Count     int
	Separator byte
}

const (
	firstYear = 1700
	lastYear  = 2199
	maxDigits = 6
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// lexNumber reads the number or group of numbers that s starts with.
func (m *Match) lexNumber(s string) (class Class, value, length int) {
	f, length, ok := scanFigures(s)
	first := f.Parts[0]
	switch {
	case !ok:
		return 0, 0, length
	case f.Count == 1, f.Count == 2 && (f.Separator == '-' || f.Separator == ',' && f.Widths[1] != 3):
		// "3-5" and "30,2015" are two numbers each.
		length = f.Widths[0]
		if f.Separator == ',' {
			length++
		}
		return classOfNumber(first, f.Widths[0]), first, length
	case f.Separator == ':' && first <= 24 && f.Widths[1] == 2 && f.Parts[1] < 60:
		return Clock, first, length
	case f.Separator == '.' && f.Count == 2:
		return Decimal, first, length
	case f.Separator == ':' || f.Separator == ',':
		return 0, 0, length
	}
	m.figures = append(m.figures, f)
	return Numeric, len(m.figures) - 1, length
}

func classOfNumber(n, width int) Class {
	switch {
	case width <= 2 && 1 <= n && n <= 31:
		return Number | Day
	case width == 4 && firstYear <= n && n <= lastYear:
		return Number | Year
	}
	return Number
}

// scanFigures reads digits for as long as one separator joins them. They are not ok if there
// are too many to be a date or a time.
func scanFigures(s string) (f Figures, length int, ok bool) {
	ok = true
	for {
		start, value := length, 0
		for ; length < len(s) && isDigit(s[length]); length++ {
			value = value*10 + int(s[length]-'0')
		}
		if ok = ok && f.Count < len(f.Parts) && length-start <= maxDigits; ok {
			f.Parts[f.Count], f.Widths[f.Count] = value, length-start
			f.Count++
		}
		if length+1 >= len(s) || !isDigit(s[length+1]) {
			return f, length, ok
		}
		switch c := s[length]; c {
		case '/', '-', '.', ':', ',':
			if f.Separator != 0 && f.Separator != c {
				return f, length, ok
			}
			f.Separator = c
			length++
		default:
			return f, length, ok
		}
	}
}
