package en

import _ "embed"

//go:embed seeds.txt
var seeds string
