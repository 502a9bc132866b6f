//! What the board shows about each square: efforts, counts, heat and the pieces of a proof.

use egui::Key;

use crate::user::User;

#[test]
fn the_scale_of_every_start_runs_between_the_efforts_on_the_board() {
    let mut user = User::new();
    user.resize("5").click("Warnsdorff").click("Compare").click("Every start").settle();
    assert!(user.sees("a tour, with its placements") && !user.sees("placements to a tour"));

    let text = user.press(Key::Num2).settle().text();
    let mut efforts: Vec<u64> = Vec::new();
    for (_, rest) in text.lines().filter_map(|line| line.split_once(", found after ")) {
        efforts.push(rest.trim_end_matches(" placements").replace(',', "").parse().unwrap());
    }
    let [fewest, most] = [efforts.iter().min(), efforts.iter().max()].map(Option::unwrap);
    assert!(text.replace(',', "").contains(&format!("\n{fewest}\n{most} placements to a tour")), "{text}");
}
