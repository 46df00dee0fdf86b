package dev.lockstep.core.steps;

import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a statement's {@code :name} parameters by PostgreSQL's lexical rules, so none is found in a string or comment. */
final class SqlLexer {
    private static final Pattern WORD = Pattern.compile("[A-Za-z_[^\\x00-\\x7F]][\\w$[^\\x00-\\x7F]]*+");
    private static final Pattern PARAMETER = Pattern.compile(":([\\p{L}_][\\p{L}\\p{N}_]*+)");
    private static final Pattern DOLLAR_QUOTE =
            Pattern.compile("\\$([A-Za-z_[^\\x00-\\x7F]][\\w[^\\x00-\\x7F]]*+)?\\$");
    private static final Pattern LINE_COMMENT = Pattern.compile("--[^\\r\\n]*+");
    private static final Pattern POSITIONAL = Pattern.compile("\\$\\d++");

    private final String sql;
    private final Matcher matcher;
    private final StringBuilder jdbc = new StringBuilder();
    private final List<String> parameters = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final Set<String> mistakes = new LinkedHashSet<>();
    private int at;
    private int brackets;
    private boolean ended;

    private SqlLexer(String sql) {
        this.sql = sql;
        matcher = WORD.matcher(sql);
    }

    static SqlStatement read(String sql) {
        SqlLexer lexer = new SqlLexer(sql);
        if (sql.contains("${")) {
            lexer.mistakes.add("'${' is not allowed in SQL, where a value could change the statement. Write :name, and"
                    + " give the value under 'params'.");
        }
        while (lexer.at < sql.length()) {
            lexer.token();
        }
        return new SqlStatement(
                lexer.jdbc.toString().strip(), lexer.parameters, lexer.words, List.copyOf(lexer.mistakes));
    }

    private void token() {
        char c = sql.charAt(at);
        if (Character.isWhitespace(c)) {
            copyTo(at + 1);
        } else if (sees(LINE_COMMENT)) {
            copyTo(matcher.end());
        } else if (sql.startsWith("/*", at)) {
            copyTo(endOfComment());
        } else if (c == ';') {
            ended = true;
            at++;
        } else {
            if (ended) {
                mistakes.add("A second statement follows the ';'. Give each its own step, inside a 'transaction'.");
            }
            code(c);
        }
    }

    private void code(char c) {
        if (c == '\'' || c == '"') {
            copyTo(endOfQuote(at, false));
        } else if ((c == 'e' || c == 'E') && sql.startsWith("'", at + 1)) {
            copyTo(endOfQuote(at + 1, true));
        } else if (sees(WORD)) {
            words.add(matcher.group().toLowerCase(Locale.ROOT));
            copyTo(matcher.end());
        } else if (sees(DOLLAR_QUOTE)) {
            int close = sql.indexOf(matcher.group(), matcher.end());
            copyTo(
                    close < 0
                            ? unclosed("dollar quote")
                            : close + matcher.group().length());
        } else if (sql.startsWith("::", at)) {
            copyTo(at + 2);
        } else if (sees(PARAMETER) && !isSlice()) {
            parameters.add(matcher.group(1));
            // JDBC reads two question marks as the operator.
            jdbc.append(at > 0 && sql.charAt(at - 1) == '?' ? " ?" : "?");
            at = matcher.end();
            jdbc.append(sql.startsWith("?", at) ? " " : "");
        } else {
            if (sees(POSITIONAL)) {
                mistakes.add("Parameters have names here. Write :name in place of " + matcher.group() + ".");
            }
            brackets += c == '[' ? 1 : c == ']' ? -1 : 0;
            jdbc.append(c == '?' ? "?" : "");
            copyTo(at + 1);
        }
    }

    /** In {@code list[1:n]} the colon follows a bound directly. */
    private boolean isSlice() {
        char before = at == 0 ? ' ' : sql.charAt(at - 1);
        return brackets > 0 && (Character.isLetterOrDigit(before) || "_)]\"".indexOf(before) >= 0);
    }

    private int endOfQuote(int open, boolean escapes) {
        char quote = sql.charAt(open);
        int i = open + 1;
        while (i < sql.length()) {
            char c = sql.charAt(i);
            boolean doubled = c == quote && i + 1 < sql.length() && sql.charAt(i + 1) == quote;
            if (c == quote && !doubled) {
                return i + 1;
            }
            i += doubled || (escapes && c == '\\') ? 2 : 1;
        }
        return unclosed(quote == '"' ? "quoted name" : "string");
    }

    private int endOfComment() {
        int depth = 0;
        int i = at;
        while (i < sql.length()) {
            int change = sql.startsWith("/*", i) ? 1 : sql.startsWith("*/", i) ? -1 : 0;
            depth += change;
            i += change == 0 ? 1 : 2;
            if (depth == 0) {
                return i;
            }
        }
        return unclosed("comment");
    }

    private int unclosed(String what) {
        mistakes.add("The statement has a " + what + " that is never closed: " + Values.quote(sql.substring(at)) + ".");
        return sql.length();
    }

    private boolean sees(Pattern pattern) {
        return matcher.usePattern(pattern).region(at, sql.length()).lookingAt();
    }

    private void copyTo(int end) {
        jdbc.append(sql, at, end);
        at = end;
    }
}
