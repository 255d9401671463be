//! Side bets that a house file defines.

use craps_engine::table::{House, Table, edge};

use crate::{RICH, bankroll, fair, house, play, rolls};

fn side_bet(counts: &str, until: &str, awards: &str) -> String {
    format!(
        "[[side_bet]]\nname = 'Hot hand'\ncounts = '{counts}'\nuntil = '{until}'\nawards = [\n{awards}]\n"
    )
}

#[test]
fn the_best_award_is_paid_at_the_end_or_at_once_if_none_is_better() {
    let two_awards = "{ any = 2, pays = 3 }, { same = 2, of = [4, 10], pays = 20 }";
    let pairs = "{ different = 2, of = ['1-1', '3-3', '6-5'], pays = '11:2' }";
    for (counts, until, awards, rolls, profits) in [
        ("points", "seven-out", two_awards, "4 4 5 7", &[0, 0, 0, -10][..]),
        ("points", "seven-out", two_awards, "4 4 7 10 10 5 7", &[0, 0, 0, 0, 0, 0, 30]),
        ("points", "seven-out", two_awards, "4 4 4 4", &[0, 0, 0, 200]),
        ("points", "seven", two_awards, "4 4 7", &[0, 0, -10]),
        ("rolls", "seven", pairs, "3-3 3-3 4-2 5-6", &[0, 0, 0, 55]),
        ("rolls", "seven-out", "{ any = 2, of = [7], pays = 5 }", "7 4 7", &[0, 0, -10]),
        ("rolls", "seven-out", "{ any = 2, of = [7], pays = 5 }", "7 7", &[0, 50]),
        (
            "rolls",
            "next-roll",
            "{ any = 1, of = [2, 3], pays = 4 }, { any = 1, of = [2], pays = 6 }",
            "2 3 7",
            &[60, 100, 90],
        ),
    ] {
        let rules = side_bet(counts, until, awards);
        let played = play("[[bet]]\non = 'hot-hand'\namount = 10", &rules, bankroll(RICH), rolls);
        let dollars: Vec<i64> = played.profits.iter().map(|cents| cents / 100).collect();
        assert_eq!(dollars, profits, "{rules} on {rolls}");
    }
}

#[test]
fn the_edge_follows_the_point_wherever_the_bet_does() {
    for (counts, until, awards, expected) in [
        // A come-out 7 is 165 to 392 to come before the seven-out.
        ("rolls", "seven-out", "{ any = 1, of = [7], pays = 2 }", "62/557"),
        // A point is made before any 7 in 268 of 825 tries.
        ("points", "seven", "{ any = 1, pays = 2 }", "7/275"),
    ] {
        let house = house(&side_bet(counts, until, awards));
        let found = edge(house.bet("hot-hand").unwrap(), &fair(), &house).unwrap();
        assert_eq!(found.to_string(), expected, "{counts} until {until}");
    }
}

#[test]
fn only_a_bet_on_the_next_roll_can_be_taken_down() {
    for (until, is_locked) in [("seven-out", true), ("seven", true), ("next-roll", false)] {
        let house = house(&side_bet("rolls", until, "{ any = 1, of = [2], pays = 5 }"));
        let (bet, mut table) = (house.bet("hot-hand").unwrap(), Table::new(&house, RICH).unwrap());
        table.make(bet, 100).unwrap();
        assert_eq!(table.remove(bet).is_err(), is_locked, "{until}");
    }
}

#[test]
fn a_bad_definition_is_refused_with_its_line() {
    let good = side_bet("points", "seven-out", "{ any = 2, pays = 3 }");
    let of_points = |awards| side_bet("points", "seven-out", awards);
    for (file, message) in [
        (good.replace("Hot hand", "Fire"), "line 2: the name \"Fire\" is taken"),
        (good.replace("Hot hand", "yo"), "line 2: the name \"yo\" is taken"),
        (good.replace("Hot hand", "inside"), "line 2: the name \"inside\" is taken"),
        (good.replace("Hot hand", "place 2"), "line 2: the name \"place 2\" is taken"),
        (good.clone() + &good.replace("Hot hand", "hot-hand"), "line 8: the name"),
        (good.replace("Hot hand", "\\u001b[2J").replace('\'', "\""), "line 2: a side bet's name"),
        (of_points("{ different = 7, pays = 3 }"), "line 6: this award cannot be reached"),
        (of_points("{ same = 2, of = [11], pays = 3 }"), "11 is not a point in this game"),
        (
            of_points("{ any = 2, pays = 9 },\n{ any = 3, pays = 5 }"),
            "line 7: this award cannot be reached",
        ),
        (of_points("{ same = 9, pays = 3 }"), "limit of 10,000 states"),
        (of_points("{ any = 2, same = 2, pays = 3 }"), "one of `any`, `different` and `same`"),
        (side_bet("rolls", "seven", "{ any = 1, of = [7], pays = 3 }"), "a 7 ends the bet"),
        (side_bet("rolls", "seven", "{ any = 1, pays = 3 }"), "needs `of`"),
        (side_bet("rolls", "seven", "{ any = 1, of = [6, '3-3'], pays = 3 }"), "count twice"),
        (side_bet("rolls", "next-roll", "{ any = 2, of = [6], pays = 3 }"), "only one roll"),
    ] {
        let refusal = House::from_toml(&file).unwrap_err().to_string();
        assert!(refusal.contains(message), "{file}: {refusal}");
    }
}

#[test]
fn a_house_is_written_out_whole() {
    let awards =
        "{ same = 2, of = ['4-2', 11], pays = '11:4' }, { any = 5, of = [2, 3], pays = 7.5 }";
    let own =
        side_bet("rolls", "seven", awards).replace("'Hot hand'", "'Lee\u{2019}s \"hot\" \\ hand'");
    let rules = format!(
        "game = 'crapless'\nodds = 2\nvig.lay.paid = 'on-win'\npays.'place 3' = '13:5'\n{own}"
    );
    let written = house(&rules).to_toml();
    assert_eq!(House::from_record(&written).unwrap().to_toml(), written);
    for part in ["'crapless'", "[vig.lay]", "'place 3' = '13:5'", "of = ['2-4', 11], pays = '11:4'"]
    {
        assert!(written.contains(part), "{part} in {written}");
    }
}

#[test]
fn the_standing_gives_what_is_reached_and_the_nearest_better_award() {
    let mut table = Table::new(&house(""), RICH).unwrap();
    table.make(crate::bet("replay"), 100).unwrap();
    for roll in rolls("6 6 6 6 9 9 6 6") {
        table.roll(roll).unwrap();
    }
    let standing = table.standing(&table.wagers()[0]).unwrap();
    assert_eq!(standing.reached.unwrap().to_string(), "70");
    assert_eq!((standing.next.to_string(), standing.towards_next), ("100".into(), [3, 4]));
    let counts: Vec<u8> = standing.ticks.iter().map(|tick| tick.count).collect();
    assert_eq!(counts, [0, 0, 3, 0, 1, 0]);
}

#[test]
fn the_standing_leaves_out_awards_that_would_pay_less() {
    let awards = "{ same = 1, of = [2], pays = 3 }, { same = 1, of = [3], pays = 5 }, { same = 2, of = [4], pays = 9 }";
    let house = house(&side_bet("rolls", "seven", awards));
    let mut table = Table::new(&house, RICH).unwrap();
    table.make(house.bet("hot-hand").unwrap(), 100).unwrap();
    table.roll(rolls("3")[0]).unwrap();
    let standing = table.standing(&table.wagers()[0]).unwrap();
    assert_eq!((standing.next.to_string(), standing.ticks.len()), ("9".into(), 1));
}
