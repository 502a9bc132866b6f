//! Count mode.

use egui::Key;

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
    assert!(user.click("Count").click("Closed").resize("6").settle().sees("\n9,862\n"));
}

#[test]
fn a_long_count_says_what_it_takes_and_can_be_stopped() {
    let mut user = User::new();
    user.resize("7x20").click("Closed").click("Count").wait_for("Ready to count");
    assert!(user.sees("This takes about") && user.sees("MB of memory"));
    assert!(user.click("Count exactly").wait_for("Counting").click("Stop").sees("You stopped the count."));
}

#[test]
fn a_count_out_of_reach_is_estimated_and_marked_so() {
    let mut user = User::new();
    user.click("Count").wait_for("the 95% interval is").press(Key::Escape);
    assert!(
        user.sees("Estimate  not an exact count")
            && user.sees("\n≈ ")
            && user.sees("Published: 19,591,828,170,979,904")
    );
    assert!(user.resize("50").wait_for("Out of reach").sees("too wide to count"));
}

#[test]
fn one_tour_is_not_plural() {
    let mut user = User::new();
    user.resize("1").click("Count").settle();
    assert!(user.sees("1 tour from a square") && !user.sees("1 tours"));
    user.click("Compare").click("Every start").settle();
    assert!(!user.sees("1 placements"));
}
