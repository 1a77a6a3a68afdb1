//! XML documents: OpenSudoku collections, and XCSP3 instances.

use roxmltree::{Document, Node};
use xmlparser::{ElementEnd, Token, Tokenizer};

use super::text::quote;
use super::{Entry, Options, ReadError, line, xcsp};

/// The parser recurses, so deeper nesting could overflow the stack.
const DEEPEST: usize = 64;

pub(super) fn parse(text: &str, options: &Options) -> Vec<Result<Entry, ReadError>> {
    let document = match document(text) {
        Ok(document) => document,
        Err(error) => return vec![Err(error)],
    };
    let root = document.root_element();
    match root.tag_name().name() {
        "instance" => vec![xcsp::parse(root, options).map(|puzzle| Entry { puzzle, line: 1, one_line: false })],
        "opensudoku" | "game" => games(root, options),
        name => vec![Err(error(root, format!("{} is the root of neither OpenSudoku nor XCSP3", quote(name))))],
    }
}

fn document(text: &str) -> Result<Document<'_>, ReadError> {
    // The tokenizer does not recurse. Where it finds an error, the parser says it better.
    let mut depth = 0usize;
    for token in Tokenizer::from(text).map_while(Result::ok) {
        match token {
            Token::ElementEnd { end: ElementEnd::Open, .. } => depth += 1,
            Token::ElementEnd { end: ElementEnd::Close(..), .. } => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > DEEPEST {
            return Err(ReadError::new(format!("the XML is nested more than {DEEPEST} deep")));
        }
    }
    Document::parse(text).map_err(|error| {
        let (place, message) = (error.pos(), error.to_string());
        let cause: String = message.replace(&format!(" at {place}"), "").chars().take(200).collect();
        ReadError::new(format!("bad XML: {cause}")).at(place.row as usize, place.col as usize)
    })
}

/// An error on the line of `node`.
pub(super) fn error(node: Node, cause: String) -> ReadError {
    ReadError::new(cause).on(node.document().text_pos_at(node.range().start).row as usize)
}

fn games(root: Node, options: &Options) -> Vec<Result<Entry, ReadError>> {
    let (text, mut line, mut counted) = (root.document().input_text(), 1, 0);
    let game = |node: Node| {
        line += text[std::mem::replace(&mut counted, node.range().start)..node.range().start].matches('\n').count();
        let data = node.attribute("data").ok_or_else(|| ReadError::new("the game has no data").on(line))?;
        let puzzle = line::parse(line, data, options).map_err(|error| ReadError { column: None, ..error })?;
        Ok(Entry { puzzle, line, one_line: true })
    };
    root.descendants().filter(|node| node.has_tag_name("game")).map(game).collect()
}
