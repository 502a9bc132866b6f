//! What a method is called where it stands beside others.

use super::{Method, Setting, TieBreak};

impl Method {
    /// Such as `Warnsdorff, Roth`. It leaves out the seed and the move order, which compared methods share.
    pub(crate) fn short_name(&self) -> String {
        let rule = self.rule.preset_name().map_or(self.rule.to_string(), str::to_owned);
        if self.strategy.reads(Setting::Rule) {
            return format!("Rule: {rule}");
        }
        let mut parts = vec![self.strategy.about().name.to_owned()];
        if self.strategy.reads(Setting::TieBreak) && self.tie_break != TieBreak::default() {
            parts.push(self.tie_break.short_name().to_owned());
        }
        if self.has_search_options() {
            if self.prune {
                parts.push("pruned".to_owned());
            }
            if self.orders_by_rule {
                parts.push(format!("by {rule}"));
            }
            if self.find_all {
                parts.push("all tours".to_owned());
            }
        }
        parts.join(", ")
    }
}
