//! A class's results, as far as they have come.

use super::assignment::total;
use super::{Assignment, Case, CaseResult, HandIns};
use crate::file::{Field, Records};

/// News from marking. Students and cases are given by their indices.
#[derive(Clone)]
pub enum Update {
    Case {
        student: usize,
        case: usize,
        result: Box<CaseResult>,
    },
    /// The student gets no mark, for the reason in this sentence.
    Unmarked {
        student: usize,
        why: String,
    },
}

#[derive(Clone)]
pub struct Gradebook {
    pub assignment: Assignment,
    /// See [`Assignment::case_names`].
    pub case_names: Vec<String>,
    pub students: Vec<Marks>,
}

/// One student's results.
#[derive(Clone)]
pub struct Marks {
    pub student: String,
    /// One for each case, once it has been run.
    pub cases: Vec<Option<CaseResult>>,
    /// Why the teacher must look at it, as a sentence.
    pub unmarked: Option<String>,
}

impl Gradebook {
    /// Before anything has run. Unclear hand-ins are noted already.
    pub fn new(assignment: &Assignment, hand_ins: &HandIns) -> Self {
        let names = hand_ins.students.iter().map(|hand_in| hand_in.student.clone());
        let mut gradebook = Self::of_names(assignment, names);
        for (marks, hand_in) in gradebook.students.iter_mut().zip(&hand_ins.students) {
            marks.unmarked = hand_in.program.as_ref().err().cloned();
        }
        gradebook
    }

    pub(super) fn of_names(assignment: &Assignment, names: impl IntoIterator<Item = String>) -> Self {
        let empty = |student| Marks { student, cases: vec![None; assignment.cases.len()], unmarked: None };
        let students = names.into_iter().map(empty).collect();
        Self { assignment: assignment.clone(), case_names: assignment.case_names(), students }
    }

    pub fn apply(&mut self, update: Update) {
        match update {
            Update::Case { student, case, result } => self.students[student].cases[case] = Some(*result),
            Update::Unmarked { student, why } => self.students[student].unmarked = Some(why),
        }
    }

    /// A student's points, once every case has been run. It is never 0 for want of a mark.
    pub fn score(&self, marks: &Marks) -> Option<f64> {
        let is_complete = marks.unmarked.is_none() && marks.cases.iter().all(Option::is_some);
        let points = self.results(marks).map(|(_, case, result)| earned(case, result));
        if is_complete { Some(total(points)) } else { None }
    }

    /// The name, the case and the result, for each of a student's cases that has been run.
    pub fn results<'a>(
        &'a self,
        marks: &'a Marks,
    ) -> impl Iterator<Item = (&'a str, &'a Case, &'a CaseResult)> {
        let all = self.case_names.iter().zip(&self.assignment.cases).zip(&marks.cases);
        all.filter_map(|((name, case), result)| Some((name.as_str(), case, result.as_ref()?)))
    }

    /// A row for each student, with a column of points for each case. What has no mark is blank.
    pub fn records(&self) -> Records {
        let mut columns = vec!["student".to_owned(), "score".to_owned(), "max".to_owned()];
        columns.extend(self.case_names.iter().cloned());
        columns.push("note".to_owned());

        let number_or_blank = |number: Option<f64>| number.map_or(Field::text(""), Field::number);
        let mut rows = Vec::new();
        for marks in &self.students {
            let score = self.score(marks);
            let most = self.assignment.most_points();
            let mut row = vec![Field::text(&marks.student), number_or_blank(score), Field::number(most)];
            for (case, result) in self.assignment.cases.iter().zip(&marks.cases) {
                row.push(number_or_blank(result.as_ref().map(|result| earned(case, result))));
            }
            row.push(Field::text(if score.is_some() { "" } else { marks.why_no_score() }));
            rows.push(row);
        }
        Records { columns, rows }
    }
}

impl Marks {
    /// A sentence for a student who has no score.
    pub fn why_no_score(&self) -> &str {
        self.unmarked.as_deref().unwrap_or("Not every case has been run.")
    }
}

pub(super) fn earned(case: &Case, result: &CaseResult) -> f64 {
    if result.passed() { case.points } else { 0.0 }
}
