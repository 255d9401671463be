//! Workbooks that are written here by hand, with only the parts that a reader needs.

use std::io::{Cursor, Write};

use dice_sheets::{Error, Sheet, sheets};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const LIMIT: u64 = 1 << 20;
const THREE: &str = r#"office:value-type="float" office:value="3""#;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn xlsx(rows: &str) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    zipped(&[
        ("_rels/.rels", &relation("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="Rolls" r:id="a"/></sheets></workbook>"#,
        ),
        ("xl/_rels/workbook.xml.rels", &relation("worksheet", "worksheets/a.xml")),
        ("xl/worksheets/a.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

fn ods(rows: &str) -> Vec<u8> {
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &format!(r#"<table:table table:name="Rolls">{rows}</table:table>"#)),
    ])
}

fn repeated(rows: u32, columns: u32, value: &str) -> String {
    let cell = format!(r#"<table:table-cell table:number-columns-repeated="{columns}" {value}/>"#);
    format!(r#"<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>"#)
}

fn read(workbook: &[u8]) -> Result<Vec<Sheet>, Error> {
    sheets(workbook, LIMIT, &|| true)
}

fn text(workbook: &[u8]) -> String {
    String::from_utf8(read(workbook).unwrap().remove(0).text).unwrap()
}

#[test]
fn each_cell_keeps_its_row_and_column_and_stays_one_cell() {
    let words = r#"<c r="B2" t="inlineStr"><is><t>a "b",&#9;c&#10;d</t></is></c>"#;
    let rows = format!(
        r#"<row>{words}</row><row><c r="A4"><v>3.0</v></c><c r="C4" t="e"><v>#DIV/0!</v></c></row>"#
    );
    assert_eq!(text(&xlsx(&rows)), "\t\t\n\t\"a \"\"b\"\", c d\"\t\n\t\t\n3\t\t#DIV/0!\n");
}

#[test]
fn a_formula_with_no_saved_value_is_no_blank() {
    let cells = r#"<c r="A1"><f>2+1</f><v>3</v></c><c r="B1"><f>2+2</f><v/></c><c r="C1" t="str"><f>""</f><v></v></c><c r="D1"><v>5</v></c>"#;
    assert_eq!(
        text(&xlsx(&format!("<row>{cells}</row>"))),
        "3\tformula 1 has no saved value\t\t5\n"
    );
}

#[test]
fn repeats_are_written_out_but_not_the_empty_rest_of_the_grid() {
    let rows = repeated(1, 16_384, "") + &repeated(2, 2, THREE) + &repeated(1_048_573, 16_384, "");
    assert_eq!(text(&ods(&rows)), "\t\n3\t3\n3\t3\n");
}

#[test]
fn a_small_file_that_unpacks_past_the_limit_is_refused() {
    let far_apart = r#"<row><c r="XFD1"><v>1</v></c></row><row><c r="A1048576"><v>1</v></c></row>"#;
    for workbook in [
        xlsx(&" ".repeat(LIMIT as usize)),
        xlsx(far_apart),
        ods(&repeated(1_000_000, 16_000, THREE)),
        ods(&(repeated(1, 99, THREE) + &repeated(999_999, 1, "") + &repeated(1, 1, THREE))),
    ] {
        assert!(workbook.len() < 9_999 && matches!(read(&workbook), Err(Error::TooLarge)));
    }
}

#[test]
fn damage_never_gives_other_cells() {
    for whole in [
        xlsx(r#"<row><c r="A1"><v>4</v></c><c r="B1"><v>5</v></c></row>"#),
        ods(&repeated(2, 2, THREE)),
    ] {
        let expected = read(&whole).unwrap();
        assert!(sheets(&whole, LIMIT, &|| false).is_err());
        for place in 0..whole.len() {
            let mut damaged = whole.clone();
            damaged[place] ^= 0x55;
            assert!(
                read(&damaged).ok().is_none_or(|sheets| sheets.is_empty() || sheets == expected),
                "{place}"
            );
            assert!(read(&whole[..place]).is_err(), "{place}");
        }
    }
}
