//! A person at the window, who goes by what it shows.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use egui::epaint::ClippedShape;
use egui::{Key, Modifiers, Role, Shape, TextureId, ViewportCommand};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use knights_tour::internal::App;
use knights_tour::{Size, Square};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub const STRATEGIES: [&str; 9] = [
    "Auto",
    "Backtracking",
    "Iterative DFS",
    "Warnsdorff",
    "Euler's repair",
    "Divide and conquer",
    "Your own rule",
    "Annealing",
    "Your program",
];

pub struct User {
    pub harness: Harness<'static, Option<App>>,
    /// What was last put on the clipboard.
    pub copied: String,
    pub copied_picture: Option<egui::ColorImage>,
    /// The window's title, and whether the program has asked to close it.
    pub title: String,
    pub has_quit: bool,
    window_commands: mpsc::Receiver<ViewportCommand>,
    folder: tempfile::TempDir,
}

impl User {
    pub fn new() -> Self {
        Self::at_size(1280.0, 800.0)
    }

    pub fn at_size(width: f32, height: f32) -> Self {
        let (sender, window_commands) = mpsc::channel();
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| {
            app.get_or_insert_with(|| App::headless(ui.ctx())).show(ui);
            // One step of the harness can be several frames, and its output is only the last one's.
            for command in ui.ctx().viewport(|viewport| viewport.commands.clone()) {
                sender.send(command).unwrap();
            }
        };
        let harness =
            Harness::builder().with_size([width, height]).with_step_dt(0.05).build_ui_state(show, None);
        let mut user = Self {
            harness,
            copied: String::new(),
            copied_picture: None,
            title: String::new(),
            has_quit: false,
            window_commands,
            folder: tempfile::tempdir().unwrap(),
        };
        user.frames(3);
        user
    }

    pub fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.harness.step();
            for command in &self.harness.output().platform_output.commands {
                if let egui::OutputCommand::CopyText(text) = command {
                    self.copied = text.clone();
                } else if let egui::OutputCommand::CopyImage(picture) = command {
                    self.copied_picture = Some(picture.clone());
                }
            }
            for command in self.window_commands.try_iter() {
                self.has_quit |= command == ViewportCommand::Close;
                if let ViewportCommand::Title(title) = command {
                    self.title = title;
                }
            }
        }
        self
    }

    /// Clicks a control. For a strategy, that means opening the menu first.
    pub fn click(&mut self, name: &str) -> &mut Self {
        if STRATEGIES.contains(&name) && !self.harness.ctx.any_popup_open() {
            self.click("Strategy");
        }
        let is_control = |node: &Node| !matches!(node.accesskit_node().role(), Role::Label | Role::TextRun);
        let with_more = |node: &Node| {
            [", ", " Ctrl", " Shift", " F", " G, "]
                .iter()
                .any(|more| text_of(node).starts_with(&format!("{name}{more}")))
        };
        let controls = || self.harness.query_all_by_label_contains(name).filter(is_control);
        let control = controls()
            .rfind(|node| text_of(node) == name && !node.accesskit_node().is_disabled())
            .or_else(|| controls().find(with_more));
        control.unwrap_or_else(|| panic!("no {name:?} in:\n{}", self.text())).click();
        self.frames(3)
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.press_with(Modifiers::NONE, key)
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.frames(2)
    }

    /// Drags from the middle of one square to the middle of another.
    pub fn drag(&mut self, from: &str, to: &str) -> &mut Self {
        let [from, to] = [from, to].map(|name| self.harness.get_by_label(name).rect().center());
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        for share in [0.3, 1.0] {
            self.frames(1).harness.hover_at(from.lerp(to, share));
        }
        self.frames(2).harness.drop_at(to);
        self.frames(2)
    }

    /// Types over a field's text, and presses Enter.
    pub fn enter(&mut self, field: &str, text: &str) -> &mut Self {
        self.wait_until(field, |user| user.harness.query_by_role_and_label(Role::TextInput, field).is_some());
        self.harness.get_by_role_and_label(Role::TextInput, field).focus();
        self.frames(2).press_with(Modifiers::COMMAND, Key::A);
        self.harness.event(egui::Event::Text(text.to_owned()));
        self.frames(1).press(Key::Enter)
    }

    pub fn resize(&mut self, size: &str) -> &mut Self {
        self.enter("Board size", size)
    }

    pub fn choose(&mut self, list: &str, option: &str) -> &mut Self {
        self.click(list).click(option)
    }

    /// Chooses what a click on the board does.
    pub fn click_to(&mut self, what: &str) -> &mut Self {
        self.choose("Click to", what)
    }

    /// By its key, since the list of speeds appears only with a run.
    pub fn full_speed(&mut self) -> &mut Self {
        for _ in 0..11 {
            self.harness.key_press(Key::F);
            self.frames(1);
        }
        self
    }

    /// Everything that a screen reader could read out, a line for each thing.
    pub fn text(&self) -> String {
        let nodes = self.harness.query_all_by(|node| node.role() != Role::TextRun);
        nodes.map(|node| text_of(&node)).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }

    pub fn sees(&self, text: &str) -> bool {
        self.text().contains(text)
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |user| user.sees(text))
    }

    /// Waits until the program has nothing left to do.
    #[track_caller]
    pub fn settle(&mut self) -> &mut Self {
        self.frames(1)
            .wait_until("rest", |user| !user.harness.state().as_ref().unwrap().is_working())
            .frames(2)
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, done: impl Fn(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < PATIENCE, "waited in vain for {what:?} in:\n{}", self.text());
            std::thread::sleep(Duration::from_millis(1));
            self.frames(1);
        }
        self
    }

    /// The path on the board, read from the names of its squares.
    pub fn path(&self, size: &str) -> Vec<Square> {
        let (size, text): (Size, _) = (size.parse().unwrap(), self.text());
        let numbered = text.lines().filter_map(|line| {
            let (name, number) = line.split_once(", number ")?;
            Some((number.split(", ").next()?.parse::<usize>().ok()?, size.parse_square(name).ok()?))
        });
        let path: std::collections::BTreeMap<usize, Square> = numbered.collect();
        assert!(path.keys().copied().eq(1..=path.len()), "{path:?}");
        let path: Vec<Square> = path.into_values().collect();
        assert!(
            path.windows(2).all(|pair| pair[0].row().abs_diff(pair[1].row())
                * pair[0].col().abs_diff(pair[1].col())
                == 2)
        );
        path
    }

    /// Checks that every square is painted, and that each one named with a number has a disc on it.
    #[track_caller]
    pub fn assert_numbers_are_painted(&self) {
        let shapes = &self.harness.output().shapes;
        let mut squares = 0;
        for node in self.harness.query_all_by_role(Role::Button) {
            let name = text_of(&node);
            if Size::CHESS.parse_square(name.split(", ").next().unwrap()).is_err() {
                continue;
            }
            let centre = node.rect().center();
            let is_board = |painted: &ClippedShape| match &painted.shape {
                Shape::Mesh(mesh) => {
                    mesh.texture_id != TextureId::default() && mesh.calc_bounds().contains(centre)
                }
                _ => false,
            };
            let is_disc = |painted: &ClippedShape| match &painted.shape {
                Shape::Circle(disc) => {
                    // Over the heat map, the discs stand higher.
                    (disc.center.x - centre.x).abs() < 1.0 && node.rect().contains(disc.center)
                }
                _ => false,
            };
            assert!(shapes.iter().any(is_board), "{name} is not painted");
            assert!(!name.contains(", number ") || shapes.iter().any(is_disc), "{name} has no disc");
            squares += 1;
        }
        assert!(squares > 0);
    }

    /// A path in this user's own folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Answers the question for a file, and waits for all that follows.
    pub fn type_path(&mut self, name: &str) -> &mut Self {
        self.name_file(name).settle()
    }

    pub fn name_file(&mut self, name: &str) -> &mut Self {
        let path = self.file(name);
        self.enter("File path", path.to_str().unwrap())
    }

    pub fn save_as(&mut self, name: &str) -> &mut Self {
        self.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S).type_path(name)
    }

    pub fn open(&mut self, name: &str) -> &mut Self {
        self.press_with(Modifiers::COMMAND, Key::O).type_path(name)
    }

    pub fn drop_file(&mut self, name: &str, contents: impl AsRef<[u8]>) -> &mut Self {
        let path = self.file(name);
        std::fs::write(&path, contents).unwrap();
        self.drop_paths([path])
    }

    pub fn drop_paths(&mut self, paths: impl IntoIterator<Item = PathBuf>) -> &mut Self {
        for path in paths {
            self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        }
        self.settle()
    }
}

fn text_of(node: &Node) -> String {
    let node = node.accesskit_node();
    node.label().or(node.value()).unwrap_or_default().trim().to_owned()
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
