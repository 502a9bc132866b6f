//! Reads the pages of a PDF, as far as the tests need. It shares no code with the writer.

use std::collections::HashMap;
use std::io::Read;

use flate2::read::ZlibDecoder;

pub struct Page {
    /// In points.
    pub size: (f64, f64),
    /// Each piece of text, in the order in which they are drawn.
    pub texts: Vec<Text>,
    /// The two ends of each straight line.
    pub lines: Vec<[f64; 4]>,
}

pub struct Text {
    pub letters: String,
    /// Where its first glyph stands. As on a screen, y goes down.
    pub x: f64,
    pub y: f64,
}

impl Page {
    /// A line for each piece of text.
    pub fn words(&self) -> String {
        self.texts.iter().map(|text| text.letters.clone() + "\n").collect()
    }
}

/// An object's dictionary, and its stream if it has one.
fn object(file: &[u8], id: &str) -> (String, String) {
    let find = |bytes: &[u8], part: &str| memchr::memmem::find(bytes, part.as_bytes());
    let rest = &file[find(file, &format!("\n{id} 0 obj")).unwrap()..];
    let body = &rest[..find(rest, "\nendobj").unwrap()];
    let stream_at = find(body, "stream\n").unwrap_or(body.len());
    let dictionary = String::from_utf8_lossy(&body[..stream_at]).into_owned();
    let bytes = body.get(stream_at + "stream\n".len()..).unwrap_or_default();
    let mut stream = String::from_utf8_lossy(bytes).into_owned();
    if dictionary.contains("/FlateDecode") {
        stream.clear();
        ZlibDecoder::new(bytes).read_to_string(&mut stream).unwrap();
    }
    (dictionary, stream)
}

/// The words that follow a key.
fn after<'a>(text: &'a str, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    text.split_once(key).unwrap().1.split([' ', '\n', '[', ']']).filter(|word| !word.is_empty())
}

fn referred_to(file: &[u8], dictionary: &str, key: &str) -> (String, String) {
    object(file, after(dictionary, key).next().unwrap())
}

/// The letters for each code of a font.
fn letters_of(file: &[u8], font: &str) -> HashMap<u8, String> {
    let mut letters = HashMap::new();
    let (_, map) = referred_to(file, font, "/ToUnicode");
    for line in map.split_once("beginbfchar").unwrap().1.lines().filter(|line| line.starts_with('<')) {
        let (code, hex) = line.trim_matches('<').strip_suffix('>').unwrap().split_once("> <").unwrap();
        let unit = |at: usize| u16::from_str_radix(&hex[at..at + 4], 16).unwrap();
        let units: Vec<u16> = (0..hex.len()).step_by(4).map(unit).collect();
        letters.insert(u8::from_str_radix(code, 16).unwrap(), String::from_utf16(&units).unwrap());
    }
    letters
}

/// The byte in a string of one: `(a)`, `(\n)`, `(\007)` or `<FF>`.
fn code_in(string: &str) -> u8 {
    match string.as_bytes() {
        [b'<', ..] => u8::from_str_radix(&string[1..3], 16).unwrap(),
        [b'(', b'\\', b'0'..=b'7', ..] => u8::from_str_radix(&string[2..5], 8).unwrap(),
        [b'(', b'\\', escaped, b')'] => match escaped {
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            b'b' => 8,
            b'f' => 12,
            other => *other,
        },
        [b'(', byte, b')'] => *byte,
        _ => panic!("{string:?} is not a string of one byte"),
    }
}

pub fn pages(file: &[u8]) -> Vec<Page> {
    assert!(file.starts_with(b"%PDF-") && file.ends_with(b"%%EOF"));
    let whole = String::from_utf8_lossy(file);
    assert!(!whole.contains("/Image"), "it is all vectors");
    let (catalog, _) = referred_to(file, &whole, "/Root");
    let (list, _) = referred_to(file, &catalog, "/Pages");
    let count = after(&list, "/Count").next().unwrap().parse().unwrap();
    after(&list, "/Kids").step_by(3).take(count).map(|id| page(file, &object(file, id).0)).collect()
}

fn page(file: &[u8], dictionary: &str) -> Page {
    let corners: Vec<f64> =
        after(dictionary, "/MediaBox").take(4).map(|word| word.parse().unwrap()).collect();
    let mut page = Page { size: (corners[2], corners[3]), texts: Vec::new(), lines: Vec::new() };
    let (resources, _) = referred_to(file, dictionary, "/Resources");
    let mut fonts = HashMap::new();
    let mut font = "";
    let mut path = Vec::new();
    let (_, content) = referred_to(file, dictionary, "/Contents");
    for line in content.lines() {
        let (operands, operator) = line.rsplit_once(' ').unwrap_or(("", line));
        let numbers: Vec<f64> = operands.split(' ').filter_map(|word| word.parse().ok()).collect();
        match (operator, page.texts.last_mut()) {
            ("m", _) => path = numbers,
            ("l", _) => path.extend(numbers),
            ("S", _) => page.lines.push(path[..].try_into().unwrap()),
            ("BT", _) => page.texts.push(Text { letters: String::new(), x: 0.0, y: 0.0 }),
            ("Tf", _) => font = operands.split(' ').next().unwrap(),
            ("Tm", Some(text)) if text.letters.is_empty() => (text.x, text.y) = (numbers[4], numbers[5]),
            ("Tj", Some(text)) => {
                let read = || letters_of(file, &referred_to(file, &resources, &format!("{font} ")).0);
                text.letters += &fonts.entry(font).or_insert_with(read)[&code_in(operands)];
            }
            _ => {}
        }
    }
    page
}
