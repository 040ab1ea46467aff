//! A rectangle of cells, written as rows with `|` between them.

/// A row and a column, or a step from one cell to another.
pub type Cell = (isize, isize);

pub fn step((row, column): Cell, (down, right): Cell) -> Cell {
    (row + down, column + right)
}

#[derive(Clone)]
pub struct Grid {
    text: Vec<u8>,
    pub rows: isize,
    pub columns: isize,
}

impl Grid {
    pub fn read(text: &str) -> Grid {
        let (rows, columns) = (text.split('|').count(), text.find('|').unwrap_or(text.len()));
        Grid { text: text.into(), rows: rows as isize, columns: columns as isize }
    }

    pub fn write(rows: isize, columns: isize, content: impl Fn(Cell) -> u8) -> String {
        let mut text = String::with_capacity((rows * (columns + 1)) as usize);
        for row in 0..rows {
            text.extend((row > 0).then_some('|'));
            text.extend((0..columns).map(|column| char::from(content((row, column)))));
        }
        text
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    /// Off the board there is a space, which no rule asks for.
    pub fn at(&self, cell @ (row, column): Cell) -> u8 {
        let is_inside = (0..self.rows).contains(&row) && (0..self.columns).contains(&column);
        if is_inside { self.text[self.index(cell)] } else { b' ' }
    }

    pub fn holding(&self, content: u8) -> impl Iterator<Item = Cell> {
        self.cells().filter(move |&cell| self.at(cell) == content)
    }

    pub fn put(&mut self, cell: Cell, content: u8) {
        let index = self.index(cell);
        self.text[index] = content;
    }

    pub fn with(&self, changes: &[(Cell, u8)]) -> Grid {
        let mut changed = self.clone();
        changes.iter().for_each(|&(cell, content)| changed.put(cell, content));
        changed
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.text).expect("cells are ASCII")
    }

    fn index(&self, (row, column): Cell) -> usize {
        (row * (self.columns + 1) + column) as usize
    }
}
