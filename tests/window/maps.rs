//! What the board shows about each square: efforts, counts, heat and the pieces of a proof.

use egui::Key;
use egui_kittest::kittest::Queryable;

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

#[test]
fn a_map_of_estimates_says_so_once_and_gives_its_unit() {
    let mut user = User::new();
    user.click("Count").wait_for("a1, about 1").press(Key::Escape);
    assert!(user.sees("Estimates in trillions (10¹²), each within 10%") && user.sees(" × 10¹⁵ tours"));
    let picture = &user.harness.state().as_ref().unwrap().pictures()[0];
    assert!(!picture.contains('≈') && !picture.contains("e15<"));
}

#[test]
fn nothing_covers_a_count_of_the_heat_map() {
    let mut user = User::new();
    user.resize("5").press(Key::P).click("Backtracking").click("a5").press(Key::M);
    for key in [Key::D, Key::Period, Key::End] {
        user.press(key).settle().frames(10);
        let board = user.harness.get_by_label_contains("The 5×5 board").rect();
        let mut texts = user.painted_texts();
        texts.retain(|text| board.contains_rect(text.rect) && text.size >= 20.0);
        assert!(texts.len() >= user.path("5").len());
        for disc in user.painted_discs() {
            for text in &texts {
                assert!(text.rect.distance_to_pos(disc.center) > disc.radius, "{text:?}");
            }
        }
    }
}

#[test]
fn the_proof_for_4x4_shows_its_six_pieces() {
    let mut user = User::new();
    let text = user.resize("4").click("b3").wait_for("six pieces").text();
    let sizes = ('A'..='G').map(|letter| text.matches(&format!(", in piece {letter}")).count());
    assert_eq!(sizes.collect::<Vec<_>>(), [1, 4, 4, 1, 1, 1, 0]);
}
