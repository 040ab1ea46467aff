//! Positions that are written as blocks. They mention no names, so they are built as the script is read.

use super::Compiler;
use crate::error::{At, Result, error};
use crate::form::Form;
use crate::rules::Colour;
use crate::rules::boxes::{Boxes, Entry, Fault, Pile, colour_named};
use crate::rules::hackenbush::{Builder, Bush, GROUND, stalk};
use crate::syntax::ast::{BoxEntry, Path, Word};

impl Compiler<'_> {
    pub(super) fn hackenbush(&self, paths: &[Path]) -> Result<Form> {
        let mut builder = Builder::new();
        // Each step's place, with the number of edges laid before it.
        let mut places = Vec::new();
        for path in paths {
            let mut tip = path.start.as_ref().map_or(GROUND, |start| builder.named(&start.text));
            for step in &path.steps {
                places.push((builder.edge_count(), step.colours.span));
                let (colours, end) =
                    (self.colours(&step.colours)?, step.end.as_ref().map(|end| builder.named(&end.text)));
                if colours.is_empty() && end.is_some() {
                    return Err(
                        error!("there is no edge here"; "two vertices need an edge between them").at(step.colours.span)
                    );
                }
                tip = builder.path(tip, &colours, end, &self.interpreter.budget)?;
            }
        }
        let graph = builder.finish().map_err(|afloat| {
            afloat.error.at(places[places.partition_point(|&(before, _)| before <= afloat.edge) - 1].1)
        })?;
        Ok(Form::of(Bush::new(graph)))
    }

    pub(super) fn boxes(&self, written: &[BoxEntry]) -> Result<Form> {
        let entry = |BoxEntry { colour, name, supports }: &BoxEntry| {
            Ok(Entry {
                colour: colour_named(&colour.text).at(colour.span)?,
                name: name.as_ref().map(|name| name.text.as_str().into()),
                supports: supports.iter().map(|support| support.text.clone()).collect(),
            })
        };
        let entries: Vec<Entry> = written.iter().map(entry).collect::<Result<_>>()?;
        let pile = Pile::of(&entries, &self.interpreter.budget, |error, Fault { entry, support }| {
            let BoxEntry { colour, name, supports } = &written[entry];
            error.at(support.map_or(name.as_ref().unwrap_or(colour), |index| &supports[index]).span)
        })?;
        Ok(Form::of(Boxes::new(pile)))
    }

    fn colours(&self, written: &Word) -> Result<Vec<Colour>> {
        stalk::read(&written.text, &stalk::BLOCK, &self.interpreter.budget)
            .map_err(|error| self.interpreter.point_into(error, &written.text, written.span))
    }
}
