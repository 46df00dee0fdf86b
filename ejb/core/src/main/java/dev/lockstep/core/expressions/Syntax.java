package dev.lockstep.core.expressions;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.CelValidationResult;
import dev.cel.common.ast.CelExpr;
import dev.cel.parser.CelParser;
import dev.cel.parser.CelParserFactory;
import dev.lockstep.core.values.Limits;
import dev.lockstep.core.values.Numbers;
import dev.lockstep.core.values.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** An expression's text and its syntax tree, from CEL's parser. Macros are left in the tree as plain calls. */
final class Syntax {
    private static final CelParser PARSER = CelParserFactory.standardCelParserBuilder()
            .setOptions(CelOptions.current()
                    .enablePrattParser(true)
                    .enableOptionalSyntax(true)
                    .enableQuotedIdentifierSyntax(true)
                    .retainRepeatedUnaryOperators(true)
                    .maxExpressionCodePointSize(Limits.EXPRESSION_LENGTH)
                    .maxParseRecursionDepth(Limits.EXPRESSION_NESTING)
                    .build())
            .build();
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern NUMBER = Pattern.compile("\\d*\\.?\\d+(?:[eE][-+]?\\d+)?");
    private static final Set<String> RESERVED = Set.of(
            "true",
            "false",
            "null",
            "in",
            "as",
            "break",
            "const",
            "continue",
            "else",
            "for",
            "function",
            "if",
            "import",
            "let",
            "loop",
            "package",
            "namespace",
            "return",
            "var",
            "void",
            "while");

    private record Mend(Pattern sign, String advice) {
        Mend(String sign, String advice) {
            this(Pattern.compile(sign), advice);
        }
    }

    /** Habits from other languages, by the text at which the parser stops. */
    private static final List<Mend> MENDS = List.of(
            new Mend("=", " Compare with '=='."),
            new Mend("(?i)and\\b|&", " Write '&&'."),
            new Mend("(?i)or\\b|\\|", " Write '||'."),
            new Mend("\\$\\{", " Inside an expression, write variables without '${ }'."),
            new Mend("(?<=\\d)(ms|[dhms])", " Write a duration as in duration('4h')."),
            new Mend("(?<=not )", " Write '!' for 'not'."),
            new Mend("\\d{19}", " A number past 64 bits must be a decimal: add '.0'."));

    final String text;
    private final CelAbstractSyntaxTree tree;
    private final int[] offsets;

    Syntax(String text) {
        if (text.isBlank()) {
            throw new BadExpression(0, "The expression is empty.");
        }
        if (text.length() > Limits.EXPRESSION_LENGTH) {
            throw new BadExpression(
                    0, "The expression is longer than the limit of " + Limits.EXPRESSION_LENGTH + " characters.");
        }
        this.text = text;
        // The parser counts code points, and Java chars.
        this.offsets = IntStream.rangeClosed(0, text.length())
                .filter(at -> at == text.length() || !Character.isLowSurrogate(text.charAt(at)))
                .toArray();
        CelValidationResult parsed = PARSER.parse(text);
        try {
            this.tree = parsed.getAst();
        } catch (CelValidationException e) {
            // What follows the first error is the parser losing its way.
            CelIssue first = e.getErrors().get(0);
            int line = first.getSourceLocation().getLine();
            int at = line < 1
                    ? 0
                    : offset(parsed.getSource()
                            .getLocationOffset(first.getSourceLocation())
                            .orElse(0));
            throw new BadExpression(at, explain(first.getMessage(), at));
        }
    }

    static boolean isName(String text) {
        return NAME.matcher(text).matches() && !RESERVED.contains(text);
    }

    CelExpr root() {
        return tree.getExpr();
    }

    int offsetOf(CelExpr expr) {
        return offset(tree.getSource().getPositionsMap().getOrDefault(expr.id(), 0));
    }

    /** The parser has rounded the literal to a double, so its digits are read again from the text. */
    BigDecimal decimalAt(CelExpr literal) {
        Matcher digits = NUMBER.matcher(text);
        if (!digits.find(offsetOf(literal))) {
            throw new IllegalStateException("The parser found a number that is not in " + text);
        }
        BigDecimal number = Numbers.parse(digits.group());
        return Math.copySign(1, literal.constant().doubleValue()) < 0 ? number.negate() : number;
    }

    private int offset(int codePoints) {
        return offsets[Math.max(0, Math.min(codePoints, offsets.length - 1))];
    }

    private String explain(String problem, int at) {
        if (problem.contains("recursion limit")) {
            return "The expression is nested deeper than the limit of " + Limits.EXPRESSION_NESTING
                    + " levels. Split it with variables.";
        }
        if (problem.contains("<EOF>")) {
            return "The expression ends too early.";
        }
        String advice = MENDS.stream()
                .filter(mend -> mend.sign
                        .matcher(text)
                        .useTransparentBounds(true)
                        .region(at, text.length())
                        .lookingAt())
                .map(Mend::advice)
                .findFirst()
                .orElse("");
        String place = at == text.length()
                ? "its end"
                : Values.quote(text.substring(at).strip());
        return "The expression cannot be read at " + place + ": " + problem.replace("Syntax error: ", "") + "."
                + advice;
    }
}
