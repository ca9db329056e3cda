package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/upstar/upstar/internal/lang"
	"github.com/upstar/upstar/internal/limit"
	"github.com/upstar/upstar/internal/star"
)

// rulesSettings are the user's own rulesets.
type rulesSettings struct {
	given  []string
	loaded []*star.Ruleset // as many of given as have been needed
}

func (s *rulesSettings) addFlags(root *cobra.Command) {
	root.PersistentFlags().StringArrayVar(&s.given, "rules", nil, "load a game from this Starlark `file`, or from 'name(n) = [moves]'; may be repeated")
	cobra.CheckErr(root.MarkPersistentFlagFilename("rules", "star"))
}

// addTo gives a session every ruleset. Each script is loaded only once.
func (s *rulesSettings) addTo(session *lang.Session, limits limit.Limits) error {
	for i, given := range s.given {
		if i == len(s.loaded) {
			r, err := loadRules(given, limits)
			if err != nil {
				return err
			}
			s.loaded = append(s.loaded, r)
		}
		if err := session.AddRules(s.loaded[i]); err != nil {
			return err
		}
	}
	return nil
}

func loadRules(given string, limits limit.Limits) (*star.Ruleset, error) {
	source, err := star.Open(given)
	if err != nil {
		return nil, err
	}
	if err := lang.CheckRulesName(source.Name); err != nil {
		return nil, fmt.Errorf("%s: %w", shorten(given, longestFileName), err)
	}
	return star.Load(context.Background(), limits, source, os.Stderr)
}
