//! Check, Programs: making an assignment, and marking a class on it.

use egui::{Key, Modifiers};

use crate::user::User;

const TWO_CASES: &str = r#"Assignment(version: 1, title: "Small boards", input: "{rows}",
    cases: [(board: "3x4", start: "a3"), (board: "3", start: "a3", points: 2)])"#;

fn in_programs() -> User {
    let mut user = User::new();
    user.click("Check").click("Programs");
    user
}

fn text_of(user: &User, name: &str) -> String {
    std::fs::read_to_string(user.file(name)).unwrap()
}

#[test]
fn an_assignment_is_made_with_the_board_controls_and_saved() {
    let mut user = User::new();
    user.drop_file("two.ron", TWO_CASES).wait_for("There is a tour.");
    user.click("2.  3×3 from a3").wait_for("This board has no tour");
    assert_eq!(user.title, "two.ron - Knight's Tour");

    user.click("Add").resize("5x6").click("c3").click("Closed").choose("Asks for", "How many tours");
    user.enter("Points", "1.5").wait_for("The right number is 16.");
    assert!(user.title.starts_with("*two.ron"));
    user.press_with(Modifiers::COMMAND, Key::S).settle();
    let third = r#"(board: "5x6", start: "c3", closed: true, points: 1.5, asks: Count)"#;
    assert!(text_of(&user, "two.ron").contains(third), "{}", text_of(&user, "two.ron"));

    // Undo passes over the choice of a case, and shows the case that it changes.
    user.click("1.  3×4 from a3").press_with(Modifiers::COMMAND, Key::Z);
    assert!(user.sees("Case 3") && user.title.starts_with('*'));
    user.enter("Standard input", "{rwos}").wait_for("is no name to fill in");
}

#[test]
fn an_unsaved_assignment_is_not_lost_to_a_ready_one_or_to_quitting() {
    let mut user = in_programs();
    assert!(!user.title.starts_with('*'));
    user.click("Remove").click("Ready-made").click("Find a tour, or say that there is none");
    user.wait_for("Save your work first?").click("Cancel");
    user.click("Solve").press_with(Modifiers::COMMAND, Key::Q).wait_for("the assignment in Check");
    user.click("Save").type_path("mine");
    assert!(user.has_quit && text_of(&user, "mine.ron").starts_with("Assignment("));
}

/// The sandbox needs bubblewrap. Without one, the window must say so and run nothing.
#[cfg(target_os = "linux")]
#[test]
fn a_class_is_run_only_when_the_teacher_agrees_and_gives_a_gradebook_and_feedback() {
    let mut user = User::new();
    let class = user.file("class");
    let tour = r#"int main() { puts("1 4 7 10\n12 9 2 5\n3 6 11 8"); }"#;
    for (name, text) in [
        ("student-01/tour.c", format!("#include <stdio.h>\n{tour}")),
        ("student-02/tour.c", "#include <stdio.h>\nint main() { puts(\"No solution\"); }".to_owned()),
        ("student-03/report.pdf", String::new()),
    ] {
        std::fs::create_dir_all(class.join(name).parent().unwrap()).unwrap();
        std::fs::write(class.join(name), text).unwrap();
    }
    user.drop_file("two.ron", TWO_CASES).click("Solve").drop_paths([class]);
    assert!(user.sees("3 hand-ins in class") && user.sees("student-01, 3×4 from a3: not run"));
    assert!(user.click("student-03").sees("Not marked"));
    if !user.sees("Run the programs") {
        assert!(user.press(Key::Space).settle().sees("bubblewrap") && !user.sees("Marked:"));
        return;
    }

    user.click("Run the programs").click("Solve").click("Check").settle();
    assert!(
        user.sees("student-01: score 1")
            && user.sees("student-02: score 2")
            && user.sees("student-03: no mark")
    );
    user.click("student-01, 3×4 from a3: Tour");
    assert!(user.sees("12 9 2 5") && user.sees(", number 12"));
    assert!(user.press(Key::ArrowDown).sees("Missed"));

    user.press_with(Modifiers::COMMAND, Key::Q).wait_for("Discard the marks?").click("Cancel");
    user.click("Export gradebook…").settle().click("Export…").type_path("marks.csv");
    assert!(text_of(&user, "marks.csv").contains("student-02,2,3,0,2,"));
    user.click("Save feedback…").type_path("feedback");
    assert!(text_of(&user, "feedback/student-02.html").contains("<svg"));

    user.click("Remove").wait_for("from before the assignment was changed");
    assert!(user.sees("student-02: score 2"));
    assert!(user.press_with(Modifiers::COMMAND, Key::Q).click("Discard").has_quit);
}
