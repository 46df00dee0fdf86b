package dev.lockstep.launcher;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "doctor", description = "Checks a running server's invariants, and lists transactions in doubt.")
final class DoctorCommand implements Callable<Integer> {
    @Mixin
    CommonOptions common;

    @Mixin
    ServerOptions server;

    @Override
    public Integer call() throws IOException, InterruptedException {
        JsonNode report = server.get(common, "/api/doctor");
        boolean ok = report.path("ok").asBoolean();
        var text = new StringJoiner("\n");
        for (JsonNode violation : report.path("violations")) {
            text.add("Violated: %s%s: %s"
                    .formatted(
                            violation.path("invariant").asText(),
                            violation.hasNonNull("instance")
                                    ? ", instance " + violation.path("instance").asText()
                                    : "",
                            violation.path("message").asText()));
        }
        for (JsonNode branch : report.path("inDoubt")) {
            text.add("In doubt: %s in %s, prepared at %s"
                    .formatted(
                            branch.path("xid").asText(),
                            branch.path("datasource").asText(),
                            branch.path("preparedAt").asText()));
        }
        common.answer(text.add(ok ? "All is well." : "Not well.").toString(), report);
        return ok ? 0 : 1;
    }
}
