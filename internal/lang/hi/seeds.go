package hi

import _ "embed"

//go:embed seeds.txt
var seeds string
