package dev.lockstep.core.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProblemsTest {
    static List<Problem> problems(String source) {
        BadDefinition refusal =
                catchThrowableOfType(BadDefinition.class, () -> Definition.parse(source, Surroundings.ANY));
        assertThat(refusal).as("the refusal").isNotNull();
        return refusal.problems();
    }

    @Test
    void everyMistakeIsReportedAtOnceWithItsLineAndColumn() {
        assertThat(problems("""
                workflow: refund
                vars: {total: 0}
                steps:
                  - log: It is ${totl}
                  - dealy: 5s
                  - transaction:
                      - delay: 4h
                  - receive: paid
                    timout: 1h
                """))
                .extracting(Problem::toString)
                .satisfiesExactly(
                        text -> assertThat(text).startsWith("4:18:").contains("totl", "Did you mean 'total'?"),
                        text -> assertThat(text).isEqualTo("5:5: There is no step 'dealy'. Did you mean 'delay'?"),
                        text -> assertThat(text)
                                .isEqualTo(
                                        "7:9: 'delay' cannot be inside the transaction that starts on line 6,"
                                                + " because the transaction would stay open while it waits. Move it out, before or after the transaction."),
                        text -> assertThat(text).startsWith("9:5:").contains("Did you mean 'timeout'?"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            exit => A step is a map
            {id: a} => does not say what it does
            {frobnicate: 1} => is one of: set, log
            {log: a, delay: 1s} => both 'log' and 'delay'
            {set: {m: 1}} => 'm' is not declared
            {set: {"n[0]": 1}} => A variable's name is needed
            {set: [n]} => must be a map
            {receive: a, into: "${n}"} => without ${ }
            {receive: "#1"} => cannot begin with '#'
            {receive: } => needs a value
            {delay: 5} => not a duration
            {delay: 2030-01-01} => not a timestamp
            {if: n > 0} => needs 'then'
            {if: 1, then: []} => must be a bool
            {if: n > 0, then: {log: a}} => must be a list
            {while: n > 0} => needs 'steps'
            {while: n > 0, stpes: []} => Did you mean 'steps'?
            {switch: n, cases: []} => write ${n}
            {switch: 1, cases: [{steps: []}]} => needs 'is'
            {forEach: n, steps: []} => An expression needs ${ }
            {forEach: [1], concurrency: 0, steps: []} => from 1 up
            {forEach: [1], as: in, steps: []} => cannot be a variable's name
            {forEach: [1], vars: {item: 1}, steps: []} => a variable here already
            {forEach: "${x}", vars: {x: []}, steps: []} => x
            {sequence: [], vars: {a: "${b}", b: 1}} => b
            {sequence: [{sequence: [], vars: {x: 1}}, {log: "${x}"}]} => x
            {sequence: [{log: a, id: x}, {log: b, id: x}]} => has the id 'x' too
            {log: a, id: "a b"} => is not a name
            {pick: []} => would wait for ever
            {pick: [{log: a}]} => is one of: receive, delay, task
            {stateMachine: {}} => Add a state
            {stateMachine: {open: {}}, start: opne} => Did you mean 'open'?
            {stateMachine: {open: {transitions: [{to: opne}]}}} => Did you mean 'open'?
            {stateMachine: {a: {transitions: [{to: a, receive: m, delay: 1s}]}}} => at most one trigger
            {stateMachine: {a: {transitions: [{to: a, into: n}]}}} => belongs to a 'receive'
            {stateMachine: {a: {transitions: [{to: a, receive: m}, {to: a, receive: m, correlation: x}]}}} => the same 'correlation'
            {signal: go} => needs one address
            {signal: go, key: k} => needs one address
            {signal: go, instance: i, correlation: c} => needs one address
            {send: q, properties: {a-b: 1}} => cannot be the name of a JMS property
            {send: q, properties: {JMSPriority: "${n}"}} => cannot be the name of a JMS property
            {send: q, properties: {a: [1]}} => one plain value
            {call: "${n}"} => must be known at deployment
            {http: bank, method: PSOT} => Did you mean 'POST'?
            {task: t, form: {ok: boolean}} => Did you mean 'bool'?
            {task: t, form: {by: string}} => added to every answer
            {run: w, wait: no} => must be true or false
            {sql: "select :a"} => not in 'params'
            {sql: "select 1", params: {a: 1}} => has no :a
            {transaction: [], isolation: serialisable} => Did you mean 'serializable'?
            {transaction: [], timeout: 0s} => longer than zero
            {transaction: [{transaction: [], isolation: serializable}]} => outermost
            {persist: false} => Write 'persist: true'
            {throw: it broke} => a sentence goes in 'message'
            {try: [], catch: [{error: "payment.*"}]} => not an error's type
            {try: [], catch: [{error: []}]} => matches nothing
            {try: [{rethrow: true}]} => only stand beneath a 'catch'
            {try: [], finally: [{compensate: true}]} => only stand beneath a 'catch'
            {try: [], catch: [{steps: [{log: a, undo: [{rethrow: true}]}]}]} => only stand beneath a 'catch'
            {log: a, retry: 3} => must be a map
            {log: a, retry: {backoff: 0.5}} => from 1 up
            {log: a, undoWhen: completed} => has none
            {log: a, undo: [{log: "${idempotencyKey}"}]} => idempotencyKey
            {log: a, undo: [{log: b, confirm: []}]} => would never run
            {noPersist: [], vars: {secret: 1}, undo: [{log: "${secret}"}]} => secret
            {log: {"${n}": 1}} => A key is not evaluated
            """)
    void aMistakenStepGetsOneProblemThatNamesTheCause(String step, String expected) {
        assertThat(problems("workflow: w\nvars: {n: 0}\nsteps:\n  - " + step))
                .singleElement()
                .satisfies(problem -> {
                    assertThat(problem.line()).isEqualTo(4);
                    assertThat(problem.message()).contains(expected);
                });
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {delay: 1s} => transaction noPersist
            {receive: a} => transaction noPersist
            {request: q} => transaction noPersist
            {pick: [{receive: a}]} => transaction noPersist
            {task: t} => transaction noPersist
            {run: w} => transaction noPersist
            {http: e} => transaction noPersist
            {persist: true} => transaction noPersist
            {stateMachine: {a: {transitions: [{to: a, delay: 1s}]}}} => transaction noPersist
            {sequence: [], retry: {}} => transaction noPersist
            {sequence: [], undo: []} => transaction noPersist
            {sequence: [], confirm: []} => transaction noPersist
            {sequence: [], onCancel: [{delay: 1s}]} => transaction noPersist
            {try: [], catch: [{steps: [{compensate: true}]}]} => transaction noPersist
            {noPersist: []} => transaction
            {transaction: []} => noPersist
            {log: a} => noPersist
            {send: q} => noPersist
            {signal: s, instance: i} => noPersist
            {run: w, wait: false} => noPersist
            {sql: delete from t} => noPersist
            {sql: select 1} => neither
            {call: bean} => neither
            {stateMachine: {a: {transitions: [{to: b}]}, b: }} => neither
            """)
    void eachEnclosureRefusesWhatCannotStandInsideIt(String step, String refusedBy) {
        for (String enclosure : List.of("transaction", "noPersist")) {
            String source = "workflow: w\nsteps:\n  - " + enclosure + ":\n      - " + step;
            if (refusedBy.contains(enclosure)) {
                assertThat(problems(source))
                        .singleElement()
                        .asString()
                        .startsWith("4:")
                        .contains("inside the " + enclosure, "Move it");
            } else {
                assertThat(Definition.parse(source, Surroundings.ANY).name()).isEqualTo("w");
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            outptu: {} => Did you mean 'output'?
            onError: cancle => Did you mean 'cancel'?
            keyReuse: always => never, afterEnd
            retain: never => 'forever' or 'none'
            input: {a: strng} => Did you mean 'string'?
            input: {a: {type: int, default: x}} => default of 'a' is wrong
            input: {a: {type: timestamp, default: "${now()}"}} => compute in 'vars'
            input: {order-id: int} => cannot be a variable's name
            input: {a: int}, vars: {a: 1} => a variable here already
            vars: {instance: 1} => cannot be a variable's name
            vars: {a: 1}, key: "${a}" => a
            key: k, retain: none => Remove 'key'
            labels: {"a:b": 1} => A label's name
            triggers: [{corn: x}] => Did you mean 'cron'?
            triggers: [{cron: "61 * * * *"}] => 'cron' is wrong
            triggers: [{cron: "0 * * * *", zone: Europe/Pari}] => Did you mean 'Europe/Paris'?
            triggers: [{queue: q}, {queue: q}] => Another trigger
            triggers: [{queue: q, transacted: true}] => must be a 'transaction'
            triggers: [{queue: q, input: {a: 1}}] => has no input 'a'
            triggers: [{queue: q}], input: {a: int} => does not give the input 'a'
            triggers: [{queue: q, input: {a: x}}], input: {a: int} => Expected an int
            triggers: [{cron: "0 * * * *", when: body > 1}] => body
            """)
    void aMistakenDocumentGetsOneProblemThatNamesTheCause(String keys, String expected) {
        assertThat(problems("{workflow: w, steps: [], " + keys + "}"))
                .singleElement()
                .asString()
                .contains(expected);
    }

    @Test
    void whatTheSurroundingsObjectToIsAProblemAtItsName() {
        String source = """
                workflow: w
                steps:
                  - http: bank
                  - run: w
                  - dealy: 1s
                """;

        assertThatThrownBy(() -> Definition.parse(source, reference -> "No " + reference.name() + "."))
                .hasMessage("3:11: No bank.\n5:5: There is no step 'dealy'. Did you mean 'delay'?");
    }

    @Test
    void aFloodOfProblemsIsCutShortAndSaysSo() {
        assertThat(problems("workflow: w\nsteps:\n" + "  - dealy: 1s\n".repeat(5000)))
                .hasSize(201)
                .last()
                .asString()
                .contains("more than 200 problems");
    }
}
