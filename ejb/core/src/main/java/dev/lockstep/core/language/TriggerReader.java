package dev.lockstep.core.language;

import dev.lockstep.core.interpreter.Step;
import dev.lockstep.core.schedules.Cron;
import dev.lockstep.core.schedules.Missed;
import dev.lockstep.core.schedules.Overlap;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Field;
import dev.lockstep.core.values.Form;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Times;
import dev.lockstep.core.values.Values;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a definition's {@code triggers}. */
final class TriggerReader {
    private static final Syntax COMMON = Syntax.named("trigger")
            .optional("input", Shape.VALUES, "The workflow's input, made from what the trigger sees.")
            .optional("when", Shape.CONDITION, "Starts an instance only if this holds.");
    private static final Syntax CRON = Syntax.keyed(
                    "cron", Shape.TEXT, "Starts an instance at each instant of the schedule. It sees 'scheduledAt'.")
            .optional("zone", Shape.TEXT, "The schedule's time zone. The default is UTC.")
            .optional("missed", Shape.oneOf("once", "skip", "all"), "Which instants run after downtime.")
            .optional("overlap", Shape.oneOf("queue", "skip", "allow"), "What to do while the last one still runs.")
            .and(COMMON);
    private static final Syntax QUEUE = Syntax.keyed(
                    "queue",
                    Shape.NAME,
                    "Starts an instance for each message. It sees 'text', 'body' and 'properties'.")
            .optional("transacted", Shape.FLAG, "Makes the receive part of the first step, which is a transaction.")
            .and(COMMON);

    private static final Syntax CREATED = RowTriggerReader.CREATED.and(COMMON);
    private static final Syntax MATCHES = RowTriggerReader.MATCHES.and(COMMON);

    static final Shape SHAPE = Shape.listOf(CREATED, MATCHES, CRON, QUEUE);

    private final Clause document;
    private final Form input;
    private final @Nullable Step firstStep;
    private final Set<String> identities = new HashSet<>();
    private final Set<String> queues = new HashSet<>();

    TriggerReader(Clause document, Form input, @Nullable Step firstStep) {
        this.document = document;
        this.input = input;
        this.firstStep = firstStep;
    }

    List<Trigger> read() {
        List<Trigger> triggers = new ArrayList<>();
        for (Node node : document.items("triggers")) {
            Set<String> keys = node instanceof Node.Mapping map ? map.entries().keySet() : Set.of();
            Trigger trigger = null;
            if (keys.contains(CRON.name())) {
                trigger = schedule(document.inner(node, CRON));
            } else if (keys.contains(QUEUE.name())) {
                trigger = queue(document.inner(node, QUEUE));
            } else if (keys.contains(CREATED.name()) || keys.contains(MATCHES.name())) {
                trigger = row(document.inner(node, keys.contains(MATCHES.name()) ? MATCHES : CREATED));
            } else {
                List<String> kinds = SHAPE.syntaxes().stream().map(Syntax::name).toList();
                String first = keys.stream().findFirst().orElse("");
                document.reading.problems.add(
                        node,
                        "There is no trigger " + Values.quote(first) + "." + Spelling.suggest(first, kinds)
                                + " A trigger is one of: " + String.join(", ", kinds) + ".");
            }
            if (trigger != null) {
                triggers.add(trigger);
            }
        }
        return List.copyOf(triggers);
    }

    private @Nullable Trigger schedule(Clause clause) {
        ZoneId stated = clause.literal("zone", value -> Times.zone(Values.text(value)));
        ZoneId zone = stated == null ? ZoneId.of("UTC") : stated;
        Cron cron = clause.literal("cron", value -> Cron.parse(Values.text(value), zone));
        Missed missed = Missed.valueOf(clause.choice("missed").toUpperCase(Locale.ROOT));
        Overlap overlap = Overlap.valueOf(clause.choice("overlap").toUpperCase(Locale.ROOT));
        Trigger.Launch launch = launch(clause, List.of("scheduledAt"));
        String written = clause.source("cron").strip().replaceAll("\\s+", " ") + " " + zone.getId();
        return cron == null ? null : new Trigger.Schedule(cron, unique(written), missed, overlap, launch);
    }

    private Trigger row(Clause clause) {
        RowTriggerReader reader = new RowTriggerReader(clause);
        return reader.read(launch(clause, reader.sees()), this::unique);
    }

    private String unique(String written) {
        String identity = written;
        for (int n = 2; !identities.add(identity); n++) {
            identity = written + " #" + n;
        }
        return identity;
    }

    private Trigger queue(Clause clause) {
        String name = clause.named(Reference.Kind.TRIGGER_QUEUE, "queue");
        if (!queues.add(name)) {
            clause.problem("queue", "Another trigger takes the messages of this queue. Join the two in one.");
        }
        boolean transacted = clause.flag("transacted", false);
        if (transacted
                && (firstStep == null || !"transaction".equals(firstStep.site().kind()))) {
            clause.problem(
                    "transacted",
                    "With 'transacted' the receive is part of the first step, so that must be a"
                            + " 'transaction'. Put the steps that belong with the receive in one.");
        }
        return new Trigger.Queue(name, transacted, launch(clause, List.of("text", "body", "properties")));
    }

    private Trigger.Launch launch(Clause trigger, List<String> sees) {
        Clause clause = trigger.seeing(sees);
        Map<String, Formula> given = clause.values("input");
        List<String> names = input.fields().stream().map(Field::name).toList();
        for (String name : given.keySet()) {
            if (!names.contains(name)) {
                clause.problem(
                        "input",
                        name,
                        "The workflow has no input " + Values.quote(name) + "." + Spelling.suggest(name, names)
                                + " Inputs are declared under its own 'input'.");
            }
        }
        for (Field field : input.fields()) {
            if (field.required() && !given.containsKey(field.name())) {
                clause.problem(
                        "input",
                        "The trigger does not give the input '" + field.name()
                                + "'. Add it to the trigger's 'input', or give it a default.");
            } else if (given.get(field.name()) instanceof Formula.Constant constant) {
                try {
                    new Form(List.of(field)).accept(Collections.singletonMap(field.name(), constant.value()));
                } catch (BadValue e) {
                    clause.problem("input", field.name(), String.valueOf(e.getMessage()));
                }
            }
        }
        return new Trigger.Launch(clause.optionalCondition("when"), given);
    }
}
