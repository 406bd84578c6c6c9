#include "nbayes/csv/table_reader.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#define CSV_IO_NO_THREAD
#include <libfccp/csv.h>
#include <nlohmann/json.hpp>

#include "support/block_visitor.h"
#include "support/each_instruction_set.h"
#include "support/workspace.h"

namespace nbayes {
namespace {

using Table = std::vector<std::vector<std::string>>;

// The header, then the rows.
Table read_table(const std::string& text, const ReadOptions& options = {}) {
  TableReader reader(Input::from_text("t.csv", text), options);
  Table table = {reader.names()};
  const auto copy = [&](const Block& block) {
    for (const Row row : block.rows) {
      table.emplace_back();
      for (size_t column = 0; column < reader.names().size(); ++column)
        table.back().push_back(block.cell(row, column));
    }
  };
  reader.run([&] { return std::make_unique<BlockVisitor>(copy); });
  return table;
}

std::string error_of(const std::string& text, const ReadOptions& options = {}) {
  try {
    read_table(text, options);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

using TableKernels = EachInstructionSet;
NBAYES_FOR_EACH_INSTRUCTION_SET(TableKernels);

Table random_table(size_t width, const std::vector<std::string>& pieces) {
  Table table(1);
  for (size_t column = 0; column < width; ++column) table[0].push_back(fmt::format("name{}", column));
  const auto inner = rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces));
  for (int rows = *rc::gen::inRange(0, 30); rows > 0; --rows) {
    table.emplace_back();
    for (size_t column = 0; column < width; ++column) {
      std::string cell;
      for (const std::string& piece : *rc::gen::scale(0.3, inner)) cell += piece;
      table.back().push_back(cell.empty() && column > 0 ? cell : "<" + cell + ">");  // cells are trimmed
    }
  }
  return table;
}

struct Dialect {
  char separator = ',';
  std::string line_end = "\n";
  bool quotes_all = false;
  bool leaves_inner_quotes = false;
  bool pads = false;
  bool trails = false;

  std::string write(const Table& table) const {
    std::string text;
    for (const auto& row : table) {
      for (size_t column = 0; column < row.size(); ++column) {
        const std::string& cell = row[column];
        if (column > 0) text += pads ? std::string{separator, ' '} : std::string{separator};
        const std::string special = std::string{separator, '\r', '\n'} + (leaves_inner_quotes ? "" : "\"");
        const bool quoted = quotes_all || cell.find_first_of(special) != std::string::npos;
        text.append(quoted, '"');
        for (const char byte : cell) text.append(quoted && byte == '"' ? 2 : 1, byte);
        text.append(quoted, '"');
      }
      text.append(trails, separator) += line_end;
    }
    return text;
  }
};

TEST_P(TableKernels, AnyTableInAnyDialectAtAnyBlockSizeReadsBack) {
  EXPECT_TRUE(rc::check(
      [](bool quotes_all, bool leaves_inner_quotes, bool pads, bool trails, bool has_mark, bool ends_bare) {
        const Table table = random_table(
            *rc::gen::inRange(2, 6), {"a", "long word", "好", ",", ";", "\t", "|", "\"", "\n", "\r\n", " "});
        const Dialect dialect{*rc::gen::element(',', ';', '\t', '|'),
                              *rc::gen::element<std::string>("\n", "\r\n", "\r", "\n\n"),
                              quotes_all,
                              leaves_inner_quotes,
                              pads,
                              trails};
        std::string text = (has_mark ? "\xEF\xBB\xBF" : "") + dialect.write(table);
        if (ends_bare) text.resize(text.size() - dialect.line_end.size());
        ReadOptions options;
        options.block_bytes = *rc::gen::inRange(1, 400);
        options.threads = *rc::gen::inRange(1, 4);
        RC_ASSERT(read_table(text, options) == table);
      }));
}

TEST_P(TableKernels, AgreesWithAPlainReader) {
  EXPECT_TRUE(rc::check([](bool quotes_all) {
    Dialect dialect;
    dialect.quotes_all = quotes_all;
    const std::string text = dialect.write(random_table(3, {"a", "long word", "好", ",", "\"", " "}));
    io::CSVReader<3, io::trim_chars<' '>, io::double_quote_escape<',', '"'>> plain("", text.data(),
                                                                                   text.data() + text.size());
    Table expected;
    for (std::vector<std::string> row(3); plain.read_row(row[0], row[1], row[2]);) expected.push_back(row);
    RC_ASSERT(read_table(text) == expected);
  }));
}

TEST(TableReader, FindsTheHeaderBelowTitles) {
  const Table expected = {{"name", "size", "kind"}, {"a", "1.5", "x"}, {"b", "2.5", "y"}, {"c", "3.5", "x"}};
  for (const std::string above :
       {"Report\n", "Report,,\n,,\n", "# a: 1\n# b, c\n", "Sales, 2024\n\n", "sep=,\n",
        "Exported,2024-01-05\nBy,me\n\n", "Item,,Result\n", "\n\n", "```csv\n", "A; B; C\n",
        "Report,Sales,2024\n\n", "By,me,you\nOn,2024-01-05,noon\n\n", "# one, two, three\n"}) {
    EXPECT_EQ(read_table(above + "name,size,kind\na,1.5,x\nb,2.5,y\nc,3.5,x\n"), expected) << above;
  }
}

TEST(TableReader, DoesNotTakeDecimalCommasOrPunctuationForSeparators) {
  EXPECT_EQ(read_table("a;b\n1,5;2,5\n3,5;4,5\n"), (Table{{"a", "b"}, {"1,5", "2,5"}, {"3,5", "4,5"}}));
  EXPECT_EQ(read_table("a,b\nx;y,1\nz;w,2\nu;v,3\n"),
            (Table{{"a", "b"}, {"x;y", "1"}, {"z;w", "2"}, {"u;v", "3"}}));
}

TEST(TableReader, CountsLinesInsideQuotesAtAnyBlockSize) {
  ReadOptions options;
  for (options.block_bytes = 1; options.block_bytes < 40; ++options.block_bytes) {
    EXPECT_EQ(error_of("a,b\r\n\"x\r\ny\",1\r\n\r\nz,2\r\nw,3,4\r\nv\r\n", options),
              "t.csv, line 6: 3 fields where the header has 2: 'w,3,4' goes on past column 'b'. Put quotes "
              "around a cell that "
              "holds the separator, or skip such rows with --lenient.");
  }
}

TEST_P(TableKernels, KnowsEachRowsLineFarIntoABlock) {
  for (const std::string line_end : {"\n", "\r\n", "\r"}) {
    // Each row holds the number of its own line. Their lengths vary, so some line end lies across any
    // boundary.
    std::string text = "line,note" + line_end;
    for (int line = 2; line < 30'000; line += line % 5 == 0 ? 3 : 1)
      text += fmt::format("{},{}{}", line,
                          line % 5 == 0 ? fmt::format("\"a{0}b\"{0}", line_end) : std::string(line % 7, 'x'),
                          line_end);
    TableReader reader(Input::from_text("t.csv", text), {});
    size_t rows = 0;
    const auto check = [&](const Block& block) {
      rows += block.rows.size();
      for (const Row row : block.rows) ASSERT_EQ(std::to_string(block.line_of(row)), block.cell(row, 0));
    };
    reader.run([&] { return std::make_unique<BlockVisitor>(check); });
    EXPECT_EQ(rows, 4 + 5'998 * 3 + 2);  // lines 2 to 5, then three of every five
  }
}

TEST(TableReader, AForgottenQuoteSwallowsNothing) {
  for (const std::string later : {"z,3\n", "\"z\",3\n"}) {
    const std::string text = "a,b\nx,1\n\"y,2\n" + later;
    EXPECT_EQ(error_of(text),
              "t.csv, line 3, column 'a': the quote that opens '\"y,2' is never closed. Close it, or skip "
              "such rows with --lenient.");
    ReadOptions lenient;
    lenient.lenient = true;
    EXPECT_EQ(read_table(text, lenient), (Table{{"a", "b"}, {"x", "1"}, {"z", "3"}}));
  }
}

TEST(TableReader, CutsLongQuotedTextRightAndStillFindsAForgottenQuote) {
  Table table = {{"a", "b"}};
  for (int row = 0; row < 6000; ++row)
    table.push_back({fmt::format("x\",\n{}", row), row % 7 == 0 ? "5\"" : "y,\"\n\"z"});
  Dialect dialect;
  dialect.leaves_inner_quotes = true;
  std::string text = dialect.write(table);
  ReadOptions options;
  options.block_bytes = 40'000;
  EXPECT_TRUE(read_table(text, options) == table);
  text.insert(text.find('\n') + 1, "u,\"v\n");
  EXPECT_TRUE(error_of(text, options)
                  .starts_with("t.csv, line 2, column 'b': the quote that opens '\"v' is never closed."));
}

TEST(TableReader, ParsesCsvSpectrum) {
  const std::string folder = public_data("csv-spectrum");
  if (folder.empty()) GTEST_SKIP() << "the public data is absent";
  for (std::filesystem::path path : std::filesystem::directory_iterator(folder)) {
    if (path.extension() != ".csv") continue;
    const Table table = read_table(read_file(path));
    const auto expected = nlohmann::json::parse(read_file(path.replace_extension(".json")));
    ASSERT_EQ(table.size(), expected.size() + 1) << path;
    for (size_t row = 1; row < table.size(); ++row) {
      for (size_t column = 0; column < table[0].size(); ++column)
        EXPECT_EQ(table[row][column], expected[row - 1].at(table[0][column])) << path;
    }
  }
}

}  // namespace
}  // namespace nbayes
