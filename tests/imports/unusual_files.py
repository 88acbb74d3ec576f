"""More lists as clubs keep them, in shapes that `benchmarks.club_tables` does not make."""

from tests.imports.club_files import Case

UNUSUAL = {
    "tables between the series, and prizes": Case(
        "Preisskat am Buß- und Bettag;;;;;;;\n"
        "Gasthaus Zur Linde, 19.11.2025;;;;;;;\n"
        "Start-Nr.;Name;Tisch;Serie I;Tisch;Serie II;Gesamt;Preis\n"
        "17;Wolters, Heinz;3;1412;1;1188;2600;Gans\n"
        "4;Brandt, Ilse;1;1290;1;1105;2395;Ente\n"
        "22;Kurz, Dieter;2;876;2;1344;2220;Schinken\n"
        "9;Ahlers, Gerd;2;1021;1;640;1661;\n"
        "11;Pohl, Rita;3;455;2;902;1357;\n",
        {
            "Wolters, Heinz": 2600,
            "Brandt, Ilse": 2395,
            "Kurz, Dieter": 2220,
            "Ahlers, Gerd": 1661,
            "Pohl, Rita": 1357,
        },
        10,
    ),
    "a handicap in the sum": Case(
        "Tuesday Skat Club - Spring Session,,,,,,\n"
        "Player,Wk 1,Wk 2,Wk 3,Wk 4,Handicap,Net Total\n"
        "Bob Miller,1012,876,DNP,1340,100,3328\n"
        "Sue Clark,744,1211,980,655,0,3590\n"
        "Tom Reed,DNP,903,1098,812,250,3063\n"
        "Ann Webb,1120,688,941,DNP,150,2899\n",
        {"Bob Miller": 3228, "Sue Clark": 3590, "Tom Reed": 2813, "Ann Webb": 2749},
        13,
        {"column:Handicap": "ignore"},
        ((3, "wrong_total", 3228), (5, "wrong_total", 2813), (6, "wrong_total", 2749)),
    ),
    "plus and minus beside the result": Case(
        "Datum;Name;Plus;Minus;Ergebnis\n"
        "10.01.2025;Heinz;1240;228;1012\n"
        "10.01.2025;Ilse;888;144;744\n"
        "10.01.2025;Dieter;1340;0;1340\n"
        "24.01.2025;Heinz;1068;192;876\n"
        "24.01.2025;Ilse;1307;96;1211\n"
        "24.01.2025;Dieter;895;240;655\n",
        {"Heinz": 1888, "Ilse": 1955, "Dieter": 1995},
        6,
    ),
    "euros beside each player's points": Case(
        ";Heinz;;Ilse;;Dieter;\n"
        "Datum;Punkte;€;Punkte;€;Punkte;€\n"
        "10.01.2025;1012;1,50;744;3,00;1340;0,50\n"
        "24.01.2025;876;2,00;1211;1,00;655;4,50\n"
        "07.02.2025;1105;1,00;932;2,50;801;2,00\n"
        "Summe;2993;4,50;2887;6,50;2796;7,00\n",
        {"Heinz": 2993, "Ilse": 2887, "Dieter": 2796},
        9,
    ),
    "the standing after each evening": Case(
        "Abend;Heinz;Ilse;Dieter\n"
        "10.01.2025;1012;744;1340\n"
        "24.01.2025;876;1211;655\n"
        "Stand;1888;1955;1995\n"
        "07.02.2025;1105;932;801\n"
        "Stand;2993;2887;2796\n"
        "21.02.2025;690;1320;1011\n"
        "Stand;3683;4207;3807\n",
        {"Heinz": 3683, "Ilse": 4207, "Dieter": 3807},
        12,
    ),
    "men and women in blocks": Case(
        "Vereinsmeisterschaft 2025;;;;\n"
        "Herren;;;;\n"
        "Rang;Name;1. Serie;2. Serie;Summe\n"
        "1;Heinz Wolters;1412;1188;2600\n"
        "2;Dieter Kurz;876;1344;2220\n"
        "3;Gerd Ahlers;1021;640;1661\n"
        "Damen;;;;\n"
        "Rang;Name;1. Serie;2. Serie;Summe\n"
        "1;Ilse Brandt;1290;1105;2395\n"
        "2;Rita Pohl;455;902;1357\n",
        {
            "Heinz Wolters": 2600,
            "Dieter Kurz": 2220,
            "Gerd Ahlers": 1661,
            "Ilse Brandt": 2395,
            "Rita Pohl": 1357,
        },
        10,
    ),
    "a dealer whose initial is G": Case(
        "Geber;Heinz;Ilse;Dieter;Gerd;Spiel\n"
        "H;-;36;-;-;36\n"
        "I;-;-;-48;-;-48\n"
        "D;23;-;-;-;23\n"
        "G;-;56;-;-;20\n"
        "H;-;-;-;72;72\n"
        "I;50;-;-;-;27\n"
        "D;-;-;-;12;-60\n"
        "G;-;-;-4;-;44\n",
        {"Heinz": 50, "Ilse": 56, "Dieter": -4, "Gerd": 12},
        8,
    ),
    "a team's sum beside its first player": Case(
        "Mannschaft;Spieler;Serie 1;Serie 2;Summe;Mannschaftssumme\n"
        "Pik Ass I;Heinz Wolters;1412;1188;2600;4995\n"
        ";Ilse Brandt;1290;1105;2395;\n"
        "Herz Bube;Dieter Kurz;876;1344;2220;3881\n"
        ";Gerd Ahlers;1021;640;1661;\n"
        "Karo Neun;Rita Pohl;455;902;1357;3400\n"
        ";Uwe Lenz;1133;910;2043;\n",
        {
            "Heinz Wolters": 2600,
            "Dieter Kurz": 2220,
            "Gerd Ahlers": 1661,
            "Ilse Brandt": 2395,
            "Rita Pohl": 1357,
            "Uwe Lenz": 2043,
        },
        12,
    ),
    "the winner, the second and the third in one row": Case(
        "Date,Winner,Score,Second,Score,Third,Score\n"
        "2025-01-14,Tom,1340,Bob,1012,Sue,744\n"
        "2025-01-21,Sue,1211,Bob,876,Tom,655\n"
        "2025-01-28,Bob,1105,Sue,932,Tom,801\n",
        {"Bob": 2993, "Sue": 2887, "Tom": 2796},
        9,
    ),
    "running totals that a spreadsheet has added up": Case(
        "Datum;Ute;Otto;Rosi\n"
        "10.01.2025;912;1043;788\n"
        "07.02.2025;1830;1977;1904\n"
        "07.03.2025;2941;2760;3011\n"
        "04.04.2025;3755;3988;3870\n"
        "Summe;9438;9768;9573\n",
        {"Ute": 3755, "Otto": 3988, "Rosi": 3870},
        12,
    ),
    "a second total, which takes in the first": Case(
        "Name;Serie 1;Serie 2\nUte;1311;870\nOtto;513;766\nSumme;1824;1636\nTotal;3648;3272\n",
        {"Ute": 2181, "Otto": 1279},
        4,
    ),
    "a second total under a list of deals": Case(
        "Nr;Grundwert;mit;Ute;Otto;Rosi\n"
        "1;12;2;36;;\n"
        "2;12;1;;-48;\n"
        "3;9;1;;;18\n"
        "4;10;1;56;;\n"
        "Spielpunkte;;;56;-48;18\n"
        "Total;43;5;148;-96;36\n",
        {"Ute": 56, "Otto": -48, "Rosi": 18},
        4,
    ),
    "the deals' numbers in the last column": Case(
        "Rosi;Otto;Ute;Nr\n"
        ";;36;1\n"
        ";-48;;2\n"
        "23;;;3\n"
        ";;56;4\n"
        "23;-48;56;Spielpunkte\n"
        "1;0;2;Gewonnen\n"
        "0;1;0;Verloren\n"
        "113;-98;196;Gesamt\n",
        {"Ute": 196, "Otto": -98, "Rosi": 113},
        4,
    ),
    "a gap to the player above": Case(
        "Platz;Name;S1;S2;Summe;Abstand\n1;Ute;1211;987;2198;\n2;Otto;803;1060;1863;335\n"
        "3;Rosi;702;710;1412;451\n4;Paul;500;455;955;457",
        {"Ute": 2198, "Otto": 1863, "Rosi": 1412, "Paul": 955},
        8,
    ),
    "a foot that is wrong throughout": Case(
        "Name;S1;S2\nUte;1211;987\nOtto;803;1060\nRosi;702;710\nSumme;2000;2500",
        {"Ute": 2198, "Otto": 1863, "Rosi": 1412},
        6,
        findings=((5, "wrong_total", 2716), (5, "wrong_total", 2757)),
    ),
    "a total that differs from the points by tens": Case(
        "Name;Roh;Fertig\nUte;512;1212\nOtto;305;815\nRosi;148;598\nPaul;233;713",
        {"Ute": 1212, "Otto": 815, "Rosi": 598, "Paul": 713},
        4,
    ),
    "points and bonuses under strange headings": Case(
        "Name;Roh;Eigen;Fremd;Fertig\nUte;512;500;200;1212\nOtto;305;350;160;815\nRosi;148;250;200;598",
        {"Ute": 1212, "Otto": 815, "Rosi": 598},
        3,
    ),
    "the sum of several tables' feet": Case(
        "Datum;Was;Ute;Otto;Rosi\n10.01.25;Spielpunkte;500;300;150\n;Gewonnen;12;10;7\n"
        ";Verloren;2;3;2\n;Gesamt;1200;810;600\n17.01.25;Spielpunkte;300;500;150\n;Gewonnen;10;12;7\n"
        ";Verloren;3;2;2\n;Gesamt;810;1200;600\n;Gesamt;2010;2010;1200",
        {"Ute": 2010, "Otto": 2010, "Rosi": 1200},
        6,
    ),
    "series under a strange heading": Case(
        "Datum;Lauf;Name;Punkte\n10.01.25;1;Ute;1211\n10.01.25;1;Otto;803\n10.01.25;1;Rosi;702\n"
        "10.01.25;2;Ute;987\n10.01.25;2;Otto;1060\n10.01.25;2;Rosi;710",
        {"Ute": 2198, "Otto": 1863, "Rosi": 1412},
        6,
    ),
    "a second series below the first": Case(
        "1. Serie\nName;Punkte\nUte;1211\nOtto;803\nRosi;702\n\n2. Serie\nName;Punkte\nUte;987\nOtto;1060\n"
        "Rosi;710",
        {"Ute": 2198, "Otto": 1863, "Rosi": 1412},
        6,
    ),
    "a spreadsheet's numbers for days": Case(
        "Name;45667;45674\nUte;1211;987\nOtto;803;1060",
        {"Ute": 2198, "Otto": 1863},
        4,
    ),
    "the highest series, beside remarks": Case(
        "Name;10.01.25;07.02.25;07.03.25;Bemerkung\nUte Groß;1211;987;950;bezahlt\n"
        "Otto Neu;803;;1060;offen\nRosi Hahn;;1002;710;bezahlt\nHöchste Serie;1211;1002;1060;Rekord",
        {"Ute Groß": 3148, "Otto Neu": 1863, "Rosi Hahn": 1712},
        7,
    ),
    "running totals, the latest on top": Case(
        "Spieltag;Ute;Otto;Rosi\n4;3755;3988;3870\n3;2941;2760;3011\n2;1830;1977;1904\n1;912;1043;788",
        {"Ute": 3755, "Otto": 3988, "Rosi": 3870},
        12,
    ),
    "a name over each player's days and sum": Case(
        "Name;Datum;Punkte\nUte;10.01.25;1211\n;07.02.25;987\n;Summe;2198\nOtto;10.01.25;803\n"
        ";07.02.25;1060\n;Summe;1863",
        {"Ute": 2198, "Otto": 1863},
        4,
    ),
    "a name in a row of its own": Case(
        "Name;Datum;Punkte\nUte;;\n;10.01.25;1211\n;07.02.25;987\nOtto;;\n;10.01.25;803\n;07.02.25;1060",
        {"Ute": 2198, "Otto": 1863},
        4,
    ),
    "wins and losses under strange headings": Case(
        "Wer;Gut;Schlecht\nUte;27;\nOtto;;44\nRosi;33;\nUte;23;\nOtto;18;\nRosi;;96\nUte;30;\nOtto;;36\n"
        "Rosi;20;\nUte;22;\nOtto;55;\nRosi;;46",
        {"Ute": 102, "Otto": -7, "Rosi": -89},
        12,
    ),
    "plus and minus for won and lost": Case(
        "Spieler;Spiel;Spitzen;Ergebnis\nUte;Herz;1;+\nOtto;Pik;2;-\nRosi;Grand;1;+",
        {"Rosi": 48, "Ute": 20, "Otto": -66},
        3,
    ),
    "seats beside the declarers": Case(
        "Nr;Sitz;Name;Spiel;Spitzen;Status\n1;2;Otto;Herz;1;G\n2;3;Rosi;Pik;2;V\n3;1;Ute;Grand;1;G",
        {"Ute": 48, "Otto": 20, "Rosi": -66},
        3,
    ),
    "a Ramsch without its minus": Case(
        "Spieler;Spiel;Wert\nUte;Herz;20\nOtto;Ramsch;70\nRosi;Pik;33",
        {"Rosi": 33, "Ute": 20, "Otto": -70},
        3,
    ),
    "a deal's number twice": Case(
        "Nr;Spieler;Spiel;Wert\n1;A;Null;23\n2;B;Null;23\n2;C;Null;23\n3;A;Null;23",
        {"A": 46, "B": 23, "C": 23},
        4,
        findings=((4, "number_taken", None),),
    ),
    "the declarers under a strange heading": Case(
        "Wer;Ute;Otto;Rosi\nOtto;;33;\nUte;48;;\nRosi;;;-44\nUte;20;;\nOtto;;27;",
        {"Ute": 68, "Otto": 60, "Rosi": -44},
        5,
    ),
}
