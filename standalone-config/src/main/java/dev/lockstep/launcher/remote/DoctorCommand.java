package dev.lockstep.launcher.remote;

import picocli.CommandLine.Command;

@Command(
        name = "doctor",
        description = "Checks a running server's invariants, and lists transactions in doubt.",
        footer = "%nExample:%n  lockstep doctor --url http://10.0.0.5:8080 --user maria")
public final class DoctorCommand extends RemoteCommand {
    @Override
    boolean run(Client client) {
        Answer report = client.get("/doctor");
        for (Answer violation : report.objects("violations")) {
            String instance = violation.text("instance");
            output.line("Violated: %s%s: %s"
                    .formatted(
                            violation.text("invariant"),
                            instance.isEmpty() ? "" : ", instance " + instance,
                            violation.text("message")));
        }
        for (Answer branch : report.objects("inDoubt")) {
            output.line("In doubt: %s in %s, prepared at %s"
                    .formatted(branch.text("xid"), branch.text("datasource"), branch.text("preparedAt")));
        }
        boolean ok = report.text("ok").equals("true");
        output.line(ok ? "All is well." : "Not well.");
        output.document(report.members());
        return ok;
    }
}
