package tagger

import "twical/shared/ml/crf"

// compile packs trained CRFs side by side into the rows of one pass.
func (d *dataset) compile(models ...*crf.Model) pass {
	lanes := 0
	for _, m := range models {
		lanes += m.Labels
	}
	p := newPass(d.layout, crf.Width(lanes))
	p.words = d.words.compile(models, p.width).blocks
	p.affixes = d.affixes.compile(models, p.width)
	for k := range d.tables {
		p.tables[k] = d.tables[k].compile(models, p.width)
	}
	return p
}

// compile sums each member's own rows and those that it shares into its block.
func (f *family) compile(models []*crf.Model, width int) table {
	blocks := make([]byte, f.size*f.rows*width)
	firstLane := 0
	for _, m := range models {
		sum := make([]float32, f.rows*m.Labels)
		for n := range f.size {
			copy(sum, m.Rows[int(f.own(int32(n)).Row)*m.Labels:])
			for _, shared := range f.shared[n] {
				into := sum[(int(shared.At)-f.first)*m.Labels:][:int(shared.Count)*m.Labels]
				for i := range into {
					into[i] += m.Rows[int(shared.Row)*m.Labels+i]
				}
			}
			for row := range f.rows {
				crf.Quantise(blocks[(n*f.rows+row)*width:], firstLane, sum[row*m.Labels:(row+1)*m.Labels])
			}
		}
		firstLane += m.Labels
	}
	return table{f.index, blocks}
}
