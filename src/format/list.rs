//! The list of formats, from which `Format`, `Target`, their names and the command's help follow.

/// Hands the list to the macro `$then`. A row has the variant and its name; after `read`, what the text
/// looks like; and after `write`, its `FormatWriter`. The paths are those of the folder `write`.
macro_rules! formats {
    ($then:ident) => {
        $then! {
            Line "line", read "one puzzle a line, one symbol a cell", write text::LINE;
            Grid "grid", read "one row a line, one symbol a cell", write text::GRID;
            Numbers "numbers", read "one row a line, with separated numbers", write text::NUMBERS;
            Csv "csv", read "a table with a column of one-line puzzles", write text::CSV;
            Pencilmarks "pencilmarks", read "groups of digits, or a place for every candidate", write text::PENCILMARKS;
            LloydAmos "lloyd-amos", read "the box side, a line `1`, then the cells", write text::LLOYD_AMOS;
            Pls "pls", read "`order N`, then the cells of a Latin square, from 0", write text::PLS;
            Json "json", read "puzzle JSON", write FormatWriter::any(|puzzle, _| Ok(json::write(puzzle).to_string()));
            Dzn "dzn", read "MiniZinc data", write text::DZN;
            Xml "xml", read "OpenSudoku or XCSP3";
            Xcsp3 "xcsp3", write FormatWriter::grid(text::xcsp3).single();
            OpenSudoku "opensudoku", write text::OPEN_SUDOKU;
            Killer "killer", write FormatWriter::grid(|_, grid| variants::killer(grid));
            KillerShort "killer-short", write FormatWriter::grid(|_, grid| variants::short_killer(grid));
            Samurai "samurai", write FormatWriter::grid(variants::samurai);
            FPuzzles "f-puzzles", write FormatWriter::grid(|puzzle, grid| Ok(variants::fpuzzles(puzzle, grid)));
            FPuzzlesLink "f-puzzles-link", write FormatWriter::grid(variants::fpuzzles_link);
            Cnf "cnf", write FormatWriter::any(cnf::write).single();
            MiniZinc "minizinc", write FormatWriter::any(|puzzle, _| Ok(minizinc::write(puzzle))).single();
            Svg "svg", write text::SVG;
        }
    };
}

pub(super) use formats;
