//! The pages under `docs` as one HTML file, pictures included, which a browser shows with no network.

use std::{fs, io};

use base64::prelude::{BASE64_STANDARD, Engine};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

/// The manual. It has the pages that `docs/README.md` links to, in that order.
pub fn html() -> io::Result<String> {
    let index = read_page("README")?;
    let mut body = page_html("README", &index)?;
    let mut contents = String::new();
    let events = parse(&index);
    for (place, event) in events.iter().enumerate() {
        if let Event::Start(Tag::Link { dest_url, .. }) = event
            && let Some(page) = dest_url.strip_suffix(".md")
        {
            let title = text_until(&events[place..], TagEnd::Link);
            contents += &format!("<a href=\"#{page}\">{title}</a>\n");
            body += &page_html(page, &read_page(page)?)?;
        }
    }
    Ok(include_str!("manual.html")
        .replace("{version}", env!("CARGO_PKG_VERSION"))
        .replace("{contents}", &contents)
        .replace("{body}", &body))
}

fn read_page(page: &str) -> io::Result<String> {
    String::from_utf8(read(&format!("{page}.md"))?).map_err(io::Error::other)
}

fn read(file: &str) -> io::Result<Vec<u8>> {
    fs::read(format!("docs/{file}")).map_err(|error| io::Error::other(format!("docs/{file}: {error}")))
}

fn parse(markdown: &str) -> Vec<Event<'_>> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES).collect()
}

/// The page gets the id `page`, and each of its headings `page/heading`.
fn page_html(page: &str, markdown: &str) -> io::Result<String> {
    let events = parse(markdown);
    let mut changed = events.clone();
    for (place, event) in changed.iter_mut().enumerate() {
        match event {
            Event::Start(Tag::Heading { level, id, .. }) => {
                let heading = text_until(&events[place..], TagEnd::Heading(*level));
                *id = Some(format!("{page}/{}", anchor(&heading)).into());
            }
            Event::Start(Tag::Link { dest_url, .. }) => *dest_url = link_within_file(page, dest_url).into(),
            Event::Start(Tag::Image { dest_url, .. }) => *dest_url = data_url(dest_url)?.into(),
            _ => {}
        }
    }
    let mut section = format!("<section id=\"{page}\">\n");
    html::push_html(&mut section, changed.into_iter());
    Ok(section + "</section>\n")
}

fn text_until(events: &[Event], end: TagEnd) -> String {
    let mut words = String::new();
    for event in events {
        match event {
            Event::Text(text) | Event::Code(text) => words += text,
            Event::End(tag) if *tag == end => break,
            _ => {}
        }
    }
    words
}

/// What GitHub calls a heading in a link, so that the same links work in both places.
fn anchor(heading: &str) -> String {
    let mut name = heading.to_lowercase().replace(' ', "-");
    name.retain(|letter| letter.is_alphanumeric() || letter == '-' || letter == '_');
    name
}

fn link_within_file(this_page: &str, link: &str) -> String {
    if link.contains("://") {
        return link.to_owned();
    }
    match link.split_once('#') {
        Some(("", heading)) => format!("#{this_page}/{heading}"),
        Some((file, heading)) => format!("#{}/{heading}", file.trim_end_matches(".md")),
        None => format!("#{}", link.trim_end_matches(".md")),
    }
}

fn data_url(picture: &str) -> io::Result<String> {
    let kind = if picture.ends_with(".svg") { "svg+xml" } else { "png" };
    Ok(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(read(picture)?)))
}
