package main

import (
	"strings"
	"testing"
)

func TestChoosingGroups(t *testing.T) {
	if all, err := choose(nil); err != nil || len(all) != len(races) {
		t.Errorf("no group chose %d races (%v)", len(all), err)
	}
	if _, err := choose([]string{"values", "nope"}); err == nil || !strings.Contains(err.Error(), `"nope"; there are: values`) {
		t.Errorf("got %v", err)
	}
}

func TestRow(t *testing.T) {
	r := race{expression: "{1|0}", rival: peer("other", 2), target: 1.5}
	want := "| `{1\\|0}` | 0.50 | 12 | other, estimated | 2.00 | – | 4.00× | 1.5× |"
	if got := r.row(cost{0.5, 12e6}, cost{seconds: 2}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnswersAreChecked(t *testing.T) {
	track := newTrack(t.TempDir(), 1)
	if _, err := track.timeRival(baseline("domineering value 2 2", "*")); err == nil || !strings.Contains(err.Error(), `printed "{1|-1}"`) {
		t.Errorf("a wrong answer gave %v", err)
	}
	if _, err := track.timeRival(baseline("domineering value 2 2", "{1|-1}")); err != nil {
		t.Errorf("the right answer gave %v", err)
	}
}
