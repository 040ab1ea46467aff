//! Statements that look like something else: a definition, the rest of a line, or the body of a loop.

use super::Builder;
use super::tree::{Node, Rule};
use crate::error::{Result, error};

pub const SEVERAL_IN_A_LOOP: &str = "to repeat several statements, put them in parentheses: `for x in xs: (a; b)`";

impl Builder<'_> {
    /// `G = …` and `f(x) = …` as whole statements.
    pub(super) fn check_assignment(&self, chain: Node) -> Result<()> {
        let holds_names = |bracket: Node| {
            !bracket.is_leaf() && bracket.children().all(|item| item.children().all(|part| part.is(Rule::name)))
        };
        let mut items = chain.children();
        let target = items.required();
        let parameters = items.take_if(Rule::arguments);
        let Some(equals) = items.next().filter(|next| next.text() == "=") else { return Ok(()) };
        let keyword = match (target.rule(), parameters) {
            (Rule::name, None) => "let",
            (Rule::list, None) if holds_names(target) => "let",
            (Rule::name, Some(parameters)) if holds_names(parameters) => "fn",
            _ => return Ok(()),
        };
        let left = self.quote(target.span().to(parameters.unwrap_or(target).span()));
        Err(error!("`{left} = …` could be a definition or a comparison";
            "write `{keyword} {left} = …` to define it, or `{left} == …` to compare")
        .at(equals.span()))
    }

    pub(super) fn check_indented_sign(&self, line: Node) -> Result<()> {
        let Some(sign) = line.child(Rule::line_chain).and_then(|chain| chain.children().next()) else { return Ok(()) };
        let before = &self.text[..sign.start()];
        let margin = before.trim_end_matches([' ', '\t']);
        let is_indented = margin.len() < before.len() && (margin.is_empty() || margin.ends_with('\n'));
        let is_sign =
            sign.start() == line.start() && matches!(sign.rule(), Rule::negative | Rule::positive | Rule::switch);
        if is_sign && is_indented && self.text[sign.end()..].starts_with([' ', '\t']) {
            return Err(error!("this line starts a new statement, but looks like the rest of the line above";
                "put the `{}` at the end of the line above, or remove the space after it", sign.text())
            .at(sign.span()));
        }
        Ok(())
    }

    /// Python would repeat the line that follows a loop, if it is indented or shares the loop's line.
    pub(super) fn check_after_loop(&mut self, before: Node, line: Node) -> Result<()> {
        if !before.has(Rule::for_head) {
            return Ok(());
        }
        let variables: Vec<&str> = (before.children().filter(|head| head.is(Rule::for_head)))
            .flat_map(|head| head.children().required().children().filter(|part| !part.is(Rule::domain_chain)))
            .flat_map(names)
            .collect();
        let outside = error!("this statement is not part of the loop before it"; "{SEVERAL_IN_A_LOOP}");
        if !self.text[before.end()..line.start()].contains('\n') {
            if names(line).any(|name| variables.contains(&name)) {
                self.warn(outside.at(line.span()));
            }
        } else if self.indentation(line) > self.indentation(before) {
            return Err(outside.hint("to run it once, remove its indentation").at(line.span()));
        }
        Ok(())
    }

    /// Of the line of text that the node starts on.
    fn indentation(&self, node: Node) -> usize {
        let line = &self.text[self.text[..node.start()].rfind('\n').map_or(0, |end| end + 1)..];
        line.chars()
            .map_while(|blank| match blank {
                ' ' => Some(1),
                '\t' => Some(8),
                _ => None,
            })
            .sum()
    }
}

fn names(node: Node<'_>) -> impl Iterator<Item = &str> {
    node.with_descendants().filter(|part| part.is(Rule::name)).map(Node::text)
}
