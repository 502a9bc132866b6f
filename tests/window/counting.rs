//! Count mode.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::user::User;

#[test]
fn a_quick_count_just_appears_with_its_map() {
    let mut user = User::new();
    user.resize("5").click("Count").settle();
    assert!(
        user.sees("\n1,728\n")
            && user.sees("Published: 1,728 (OEIS A165134)")
            && user.sees("counting every start")
    );
    assert!(user.sees("a1, 304 tours") && user.sees("b1, 0 tours") && user.sees("c3, 64 tours"));
    assert!(user.click("c3").click("Solve from c3").press(Key::End).wait_for("Found").sees("Auto from c3"));
    assert!(user.click("Count").click("Closed").resize("6").settle().sees("\n9,862 loops\n"));
    assert!(user.sees("19,724 from a square, counting both directions") && user.sees("a1, 9,862 loops"));
    let svg = user.export_of_count("SVG picture");
    assert!(svg.contains("9,862 loops, or 19,724 from a square, counting both directions"));
}

impl User {
    /// Begins a count that lasts far longer than a test.
    fn with_a_long_count() -> Self {
        let mut user = Self::new();
        user.resize("6x400").click("Closed").click("Count").wait_for("Ready to count");
        assert!(user.sees("\nabout ") && user.sees("B of RAM"));
        user.press(Key::Space).wait_for("It goes on if you change the board or the tab.");
        user
    }

    fn export_of_count(&mut self, format: &str) -> String {
        let name = if format.contains("CSV") { "count.csv" } else { "count.svg" };
        let _ = std::fs::remove_file(self.file(name));
        self.press_with(Modifiers::COMMAND, Key::E).choose("Export format", format).settle();
        self.click("Export…").type_path(name);
        std::fs::read_to_string(self.file(name)).unwrap()
    }

    fn next_way_of_counting(&mut self) -> &mut Self {
        self.press_with(Modifiers::COMMAND, Key::Num4)
    }
}

#[test]
fn a_long_count_says_what_it_takes_and_can_be_stopped() {
    let mut user = User::with_a_long_count();
    assert!(user.sees("% · ") && !user.sees("Count exactly"));
    assert!(user.click("Stop").sees("You stopped the count."));
    assert!(user.settle().click("Count exactly").press(Key::Escape).settle().sees("Count exactly"));
}

#[test]
fn a_long_count_outlasts_other_modes_and_other_boards() {
    const IN_THE_PANEL: &str = "The closed tours of the 6×400 board: ";
    let mut user = User::with_a_long_count();
    user.click("Solve").click("Any tour").resize("5").click("Warnsdorff").click("a1").press(Key::Escape);
    assert!(user.text().lines().any(|line| line.starts_with("Count ") && line.ends_with('%')));

    user.next_way_of_counting().wait_for("\n1,728\n").press(Key::Escape);
    assert!(user.sees("Counting the closed tours of the 6×400 board") && user.sees("Stop that count"));
    user.harness.get_by_label_contains(IN_THE_PANEL).click();
    user.wait_for("It goes on if you change the board or the tab.");

    assert!(user.press_with(Modifiers::COMMAND, Key::Z).wait_for("\n1,728\n").sees(IN_THE_PANEL));
    assert!(!user.click("Stop that count").settle().sees(IN_THE_PANEL));
}

#[test]
fn quitting_asks_before_it_loses_a_long_count() {
    let mut user = User::with_a_long_count();
    user.press_with(Modifiers::COMMAND, Key::Q).wait_for("are still being counted").click("Cancel");
    assert!(!user.has_quit && user.sees("It goes on"));
    assert!(user.press_with(Modifiers::COMMAND, Key::Q).frames(3).click("Quit").has_quit);
}

#[test]
fn the_chessboard_leads_with_its_published_count_and_offers_an_exact_one() {
    let mut user = User::new();
    user.click("Count").wait_for("Random samples give").wait_for("a1, about").press(Key::Escape);
    assert!(user.sees("\n19,591,828,170,979,904\nPublished in OEIS A165134.") && !user.sees("\nAbout "));
    assert!(user.sees("Count exactly") && user.sees("GB of RAM"));
    let csv = user.export_of_count("Table as CSV");
    assert!(csv.contains("\nall,,,19591828170979904,published,,OEIS A165134\n"), "{csv}");
    assert!(user.export_of_count("SVG picture").contains("19,591,828,170,979,904 (published: OEIS A165134)"));
    assert!(user.resize("50").wait_for("Out of reach").sees("too wide to count"));
}

#[test]
fn nine_by_nine_says_wherever_its_count_goes_that_nobody_has_confirmed_it() {
    const TOTAL: &str = "14,598,563,757,059,375,313,072";
    const LABEL: &str = "computed by this program; not confirmed by others";
    let mut user = User::new();
    user.resize("9").click("Count").wait_for("Count exactly").press(Key::Escape);
    assert!(user.sees(TOTAL) && user.sees("Recorded  not counted on this computer"));
    assert!(user.sees("Computed by this program; not confirmed by others.") && !user.sees("Published"));

    user.harness.get_by_label(TOTAL).click();
    assert_eq!(user.frames(3).copied, format!("{TOTAL} ({LABEL})"));

    let csv = user.export_of_count("Table as CSV");
    let mut counts = Vec::new();
    for row in csv.lines().skip(1) {
        assert!(row.ends_with(&format!(",recorded,,\"{LABEL}\"")), "{row}");
        counts.push(row.split(',').nth(3).unwrap().parse::<u128>().unwrap());
    }
    assert_eq!((counts.len(), counts[0]), (1 + 81, counts[1..].iter().sum()));
    // The caption has it for the total, and the key for the squares.
    assert!(user.export_of_count("SVG picture").matches("not confirmed by others").count() >= 2);
}

#[test]
fn an_estimate_has_its_margin_wherever_it_goes() {
    let mut user = User::new();
    // No count is known for this board.
    user.resize("10").click("Count").wait_for("a1, about").press(Key::Escape);
    assert!(user.sees("Estimate  not an exact count") && user.sees("each within 10% before rounding"));
    let text = user.text();
    let figures: Vec<&str> =
        text.lines().filter(|line| line.starts_with("About ") || line.contains(", about ")).collect();
    assert!(figures.len() > 1 && figures.iter().all(|line| line.contains(" ± ")), "{figures:?}");

    let (_, margin) =
        figures.iter().find(|line| line.starts_with("About ")).unwrap().split_once(" ± ").unwrap();
    let csv = user.export_of_count("Table as CSV");
    assert!(csv.lines().nth(1).unwrap().ends_with(&format!(",estimate,{margin},")), "{csv}");
    assert!(csv.lines().all(|row| !row.contains(",estimate,") || row.ends_with("%,")), "{csv}");
    let svg = user.export_of_count("SVG picture");
    assert!(svg.contains(&format!(" ± {margin}<")) && svg.contains("each within 10%"));
}

#[test]
fn the_table_by_size_says_how_each_number_is_known() {
    let mut user = User::at_size(1024.0, 768.0);
    user.next_way_of_counting().next_way_of_counting().wait_for("working…").press(Key::Escape).settle();
    assert!(user.sees("Stopped") && !user.sees("19,591"));
    user.click("Continue").wait_for("7×7, all tours").settle();
    assert!(user.sees("\n6×6\n6,637,920\ncomputed\n9,862\ncomputed\n"));
    assert!(user.sees("\n8×8\n19,591,828,170,979,904\npublished\n13,267,364,410,532\npublished\n"));
    assert!(user.sees("\n9×9\n14,598,563,757,059,375,313,072\nnot confirmed\n"));
    assert!(user.sees("9×9: computed by this program; not confirmed by others."));
    assert!(user.text().matches("%\nestimate\n").count() == 2);
    assert!(user.sees("6×6, closed tours: 9,862 loops, or 19,724 from a square"));
    user.press(Key::F5).frames(5).assert_no_text_is_cut_off();
    user.press(Key::F5).frames(5);

    user.press_with(Modifiers::COMMAND, Key::E).choose("Export format", "Table as CSV").settle();
    user.click("Export…").type_path("sizes.csv");
    let csv = std::fs::read_to_string(user.file("sizes.csv")).unwrap();
    assert!(csv.contains("\n7,all,165575218320,computed,,,165575218320,OEIS A165134\n"), "{csv}");
    assert!(csv.contains("\n8,closed,13267364410532,published,") && csv.matches(",estimate,").count() == 2);
    assert!(csv.contains("\n9,all,14598563757059375313072,recorded,,,,\"computed by this program;"), "{csv}");

    user.press_with(Modifiers::COMMAND, Key::E).choose("Export format", "SVG picture").settle();
    user.click("Export…").type_path("sizes.svg");
    let svg = std::fs::read_to_string(user.file("sizes.svg")).unwrap();
    assert!(svg.contains(">published<") && svg.contains(">6,637,920<") && svg.contains("log scale"));

    user.click("Count 8×8").wait_for("Counting the tours of the 8×8 board");
    assert!(user.sees("19,591,828,170,979,904\npublished\n"));
    user.click("Stop").wait_for("Count 8×8 closed");
    user.press(Key::ArrowRight).press(Key::ArrowRight).press(Key::Enter).wait_for("c3, 64 tours");
}

#[test]
fn one_tour_is_not_plural() {
    let mut user = User::new();
    user.resize("1").click("Count").settle();
    assert!(user.sees("1 tour from a square") && !user.sees("1 tours"));
    user.click("Compare").click("Every start").settle();
    assert!(!user.sees("1 placements"));
}
