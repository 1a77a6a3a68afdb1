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
            Xcsp3 "xcsp3", write text::XCSP3;
            OpenSudoku "opensudoku", write text::OPEN_SUDOKU;
            Killer "killer", write variants::KILLER;
            KillerShort "killer-short", write variants::KILLER_SHORT;
            Samurai "samurai", write variants::SAMURAI;
            FPuzzles "f-puzzles", write variants::FPUZZLES;
            FPuzzlesLink "f-puzzles-link", write variants::FPUZZLES_LINK;
            Cnf "cnf", write FormatWriter::any(cnf::write).single();
            MiniZinc "minizinc", write FormatWriter::any(|puzzle, _| Ok(minizinc::write(puzzle))).single();
            Svg "svg", write text::SVG;
        }
    };
}

pub(super) use formats;
