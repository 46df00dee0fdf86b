package dev.lockstep.launcher.remote;

import dev.lockstep.core.values.Json;
import dev.lockstep.launcher.process.Refusal;
import dev.lockstep.launcher.terminal.Output;
import dev.lockstep.launcher.terminal.Table;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints a list of the server's as its pages come, so that its length costs no memory. */
record Pages(Client client, Output output, List<String> headings, Function<Answer, List<String>> cells) {
    static final long ALL = Long.MAX_VALUE;
    private static final int LARGEST_PAGE = 1000;

    /** The path ends with {@code ?} or {@code &}. */
    void print(String path, long limit, @Nullable String after) {
        if (limit < 1) {
            throw new Refusal("--limit must be at least 1.");
        }
        var table = new Table(output, headings);
        String next = after == null ? "" : after;
        long count = 0;
        do {
            Answer page = client.get(path + "limit=" + Math.min(LARGEST_PAGE, limit - count)
                    + (next.isEmpty() ? "" : "&after=" + Client.encode(next)));
            for (Answer item : page.objects("items")) {
                output.piece((count++ == 0 ? "{\"items\":[" : ",") + Json.write(item.members()));
                table.add(cells.apply(item));
            }
            if (count > 0) {
                table.flush();
            }
            next = page.text("next");
        } while (!next.isEmpty() && count < limit && !output.isClosed());

        output.piece(
                (count == 0 ? "{\"items\":[" : "") + "],\"next\":" + Json.write(next.isEmpty() ? null : next) + "}");
        output.endPieces();
        if (!output.json && count == 0) {
            output.note("There are none.");
        } else if (!output.json && count == limit && !next.isEmpty()) {
            output.note("There are more. Go on with --after " + next);
        }
    }
}
