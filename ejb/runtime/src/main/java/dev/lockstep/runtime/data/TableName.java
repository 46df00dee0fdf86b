package dev.lockstep.runtime.data;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's name, exactly as the catalog spells it. */
public record TableName(String schema, String name) {
    private static final String DEFAULT_SCHEMA = "public";
    private static final String PART = "(\"(?:[^\"]|\"\"){1,200}\"|[^.\"]+)";
    private static final Pattern WRITTEN = Pattern.compile("(?:" + PART + "\\.)?" + PART);

    /** Reads {@code table} or {@code schema.table}. A part needs double quotes only if it has a dot or a quote. */
    public static TableName parse(String written) {
        Matcher parts = WRITTEN.matcher(written);
        if (!parts.matches()) {
            return new TableName(DEFAULT_SCHEMA, written);
        }
        return new TableName(
                parts.group(1) == null ? DEFAULT_SCHEMA : unquote(parts.group(1)), unquote(parts.group(2)));
    }

    /** A name as part of a statement. */
    public static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    public String sql() {
        return quote(schema) + "." + quote(name);
    }

    /** As an author would write it. */
    @Override
    public String toString() {
        return (schema.equals(DEFAULT_SCHEMA) ? "" : written(schema) + ".") + written(name);
    }

    private static String written(String part) {
        return part.contains(".") || part.contains("\"") ? quote(part) : part;
    }

    private static String unquote(String part) {
        return part.startsWith("\"") ? part.substring(1, part.length() - 1).replace("\"\"", "\"") : part;
    }
}
