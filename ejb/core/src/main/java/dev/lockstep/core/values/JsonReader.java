package dev.lockstep.core.values;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds one value from JSON text, and stops as soon as it passes a limit. */
final class JsonReader {
    /** Jackson's advice on its own settings, which is of no use to whoever sent the text. */
    private static final Pattern ADVICE =
            Pattern.compile("(?s)(: enable `| \\(for \\w+ starting at| \\(not recognized as one since).*");

    private final JsonParser in;
    private long bytes;

    private JsonReader(JsonParser in) {
        this.in = in;
    }

    static @Nullable Object read(JsonFactory factory, String text) {
        try (JsonParser in = factory.createParser(text)) {
            return new JsonReader(in).document();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable Object document() throws IOException {
        try {
            if (in.nextToken() == null) {
                throw new BadValue("The text is empty, and so is not JSON.");
            }
            Object value = value(1);
            if (in.nextToken() != null) {
                throw invalid("there is more text after the value", in.currentTokenLocation());
            }
            return value;
        } catch (StreamConstraintsException e) {
            throw String.valueOf(e.getMessage()).startsWith("Number") ? TooLarge.number() : TooLarge.value();
        } catch (JsonEOFException e) {
            throw invalid("it ends too early", in.currentLocation());
        } catch (JsonProcessingException e) {
            throw invalid(
                    ADVICE.matcher(e.getOriginalMessage()).replaceFirst(""),
                    e.getLocation() == null ? in.currentLocation() : e.getLocation());
        }
    }

    private @Nullable Object value(int level) throws IOException {
        JsonToken token = in.currentToken();
        if (!token.isStructStart()) {
            Object scalar = scalar(token);
            spend(Values.size(scalar));
            return scalar;
        }
        if (level > Limits.NESTING) {
            throw TooLarge.nesting();
        }
        spend(Values.SLOT);
        return token == JsonToken.START_ARRAY ? list(level) : map(level);
    }

    private @Nullable Object scalar(JsonToken token) throws IOException {
        return switch (token) {
            case VALUE_STRING -> Freezer.wellFormed(in.getText());
            case VALUE_NUMBER_INT ->
                in.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? Numbers.whole(in.getBigIntegerValue())
                        : Long.valueOf(in.getLongValue());
            case VALUE_NUMBER_FLOAT -> Numbers.parse(in.getText());
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            default -> null;
        };
    }

    private FrozenList list(int level) throws IOException {
        List<@Nullable Object> items = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(level + 1));
        }
        return FrozenList.owning(items.toArray());
    }

    private FrozenMap map(int level) throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        while (in.nextToken() != JsonToken.END_OBJECT) {
            String key = Freezer.wellFormed(in.currentName());
            if (members.containsKey(key)) {
                throw invalid("the key " + Values.quote(key) + " is given twice", in.currentTokenLocation());
            }
            spend(Values.size(key));
            in.nextToken();
            members.put(key, value(level + 1));
        }
        return new FrozenMap(members);
    }

    private void spend(long more) {
        bytes += more;
        Values.checkSize(bytes);
    }

    private static BadValue invalid(String reason, JsonLocation at) {
        return new BadValue("The text is not valid JSON at line " + at.getLineNr() + ", column " + at.getColumnNr()
                + ": " + reason + ".");
    }
}
