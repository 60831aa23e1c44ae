package doc

// AppendTime appends the time of day as HH:MM.
func (c Clock) AppendTime(b []byte) []byte { return appendMinutes(b, c.Minute) }

// AppendOffset appends the zone's offset, such as -04:00.
func (c Clock) AppendOffset(b []byte) []byte {
	if c.Offset < 0 {
		return appendMinutes(append(b, '-'), -c.Offset)
	}
	return appendMinutes(append(b, '+'), c.Offset)
}

func appendMinutes(b []byte, minutes int16) []byte {
	h, m := byte(minutes/60), byte(minutes%60)
	return append(b, '0'+h/10, '0'+h%10, ':', '0'+m/10, '0'+m%10)
}
