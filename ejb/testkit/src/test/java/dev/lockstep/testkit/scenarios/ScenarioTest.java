package dev.lockstep.testkit.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.language.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioTest {
    private static final String GREETING = """
            workflow: greeting
            input: {name: string}
            vars: {note: null, at: null}
            steps:
              - log: hello ${name}
              - receive: note
                into: note
              - set:
                  at: ${now()}
            output:
              name: ${name}
              total: ${note.amount + 0.10}
            """;
    private static final String PAYING = """
            workflow: paying
            vars: {receipt: null}
            steps:
              - call: pay
                with: {amount: 5}
                into: receipt
            """;

    @TempDir
    Path folder;

    @Test
    void aFailureNamesItsPlaceWhatWasExpectedAndWhatHappenedHoweverTheFileWasSaved() throws IOException {
        String scenario = """
                workflow: flow.yaml
                scenarios:
                  - name: Grüße
                    steps:
                      - start: {name: Zoë}
                      - advance: 1h
                      - send: note
                        body: {amount: 12345678901234567.20}
                      - expect:
                          status: waiting
                          variables: {at: 2030-01-01T01:00:00Z}
                          output:
                            nmae: Zoë
                            total: 12345678901234567.31
                          logs: [hello Zoé]
                """;
        List<String> expected = List.of(
                "10:19: Expected status to be \"waiting\", but it is \"completed\".",
                "13:13: Expected output to have 'nmae', but it is {\"name\":\"Zoë\",\"total\":12345678901234567.30}."
                        + " Did you mean 'name'?",
                "14:20: Expected output.total to be 12345678901234567.31, but it is 12345678901234567.30.",
                "15:18: Expected logs[0] to be \"hello Zoé\", but it is \"hello Zoë\".");

        assertThat(failures(GREETING, scenario)).isEqualTo(expected);
        assertThat(failures(asWindowsSaves(GREETING), asWindowsSaves(scenario))).isEqualTo(expected);
    }

    @Test
    void everyMistakeInTheFileIsRefusedAtOnce() {
        assertThatThrownBy(() -> failures(GREETING, """
                        workflow: flow.yaml
                        stub: []
                        scenarios:
                          - name: idle
                            steps:
                              - strat: {}
                              - advance: soon
                          - name: sloppy
                            steps:
                              - expect: {outptu: {}, status: complete}
                              - expect: {}
                        """))
                .isInstanceOf(BadDefinition.class)
                .hasMessageContainingAll(
                        "2:1: 'stub' is not known here. Did you mean 'stubs'?",
                        "4:11: This scenario expects nothing.",
                        "6:9: 'strat' is no kind of step. Did you mean 'start'?",
                        "7:18: ",
                        "10:18: 'outptu' is not known here. Did you mean 'output'?",
                        "10:38: 'complete' is no status. Did you mean 'completed'?",
                        "11:17: This expects nothing.");
    }

    @Test
    void anEmptyMapOrListIsNoWildcard() throws IOException {
        assertThat(failures(GREETING, """
                        workflow: flow.yaml
                        scenarios:
                          - name: empty
                            steps:
                              - start: {name: Al}
                              - expect: {variables: {}, logs: [], output: {}}
                        """))
                .hasSize(3)
                .anyMatch(failure -> failure.endsWith("There is no output, because the instance has not completed."));
    }

    @Test
    void expectingNothingOfAMisspeltNameFails() throws IOException {
        assertThat(failures(PAYING, """
                        workflow: flow.yaml
                        scenarios: [{name: typo, steps: [{expect: {calls: {pay: [], pya: []}}}]}]
                        """)).containsExactly("2:66: No step names 'pya'. Did you mean 'pay'?");
    }

    @Test
    void aScenariosOwnStubsComeFirstAndAnOperatorCanMendTheFault() throws IOException {
        assertThat(failures(PAYING, """
                        workflow: flow.yaml
                        stubs:
                          - call: pay
                            result: ${asked.amount * 2}
                        scenarios:
                          - name: paid
                            stubs:
                              - {call: pay, when: asked.amount > 5, error: too.much}
                            steps:
                              - start: {}
                              - expect:
                                  variables: {receipt: 10}
                                  calls: {pay: [{amount: 5}]}
                          - name: declined
                            stubs:
                              - {call: pay, when: attempt == 1, error: card.declined, message: No funds}
                            steps:
                              - start: {}
                              - expect:
                                  status: faulted
                                  error: {type: card.declined, message: No funds}
                              - skip: true
                                set: {receipt: cash}
                              - expect: {status: completed, variables: {receipt: cash}}
                              - cancel: true
                                refused: has ended
                        """)).isEmpty();
    }

    @Test
    void aMissingOrBrokenStubFailsTheScenarioInsteadOfTheStep() throws IOException {
        assertThat(failures(PAYING, """
                        workflow: flow.yaml
                        scenarios:
                          - name: missing
                            steps: [{start: {}}, {expect: {status: faulted}}]
                          - name: broken
                            stubs: [{call: pay, result: '${asked.price}'}]
                            steps: [{start: {}}, {expect: {status: faulted}}]
                          - name: accepted
                            stubs: [{call: pay}]
                            steps: [{start: {}, refused: input}]
                        """))
                .satisfiesExactly(
                        missing -> assertThat(missing).startsWith("4:13: The bean 'pay' has no stub."),
                        broken -> assertThat(broken).startsWith("7:13: The stub on line 6 is wrong"),
                        accepted -> assertThat(accepted).endsWith("but the step was accepted."));
    }

    @Test
    void aRowStartsAWorkflowThatCallsOutAndWritesBack() throws IOException {
        assertThat(failures("""
                        workflow: quoting
                        triggers:
                          - created: parcel
                            input:
                              id: ${row.id}
                        input: {id: int}
                        vars: {rate: null, label: null}
                        steps:
                          - http: rates
                            path: /parcels/${id}
                            into: rate
                          - request: labels
                            body: {id: '${id}'}
                            into: label
                          - update: parcel
                            key: ${id}
                            values: {price: '${rate.body.price}', label: '${label}'}
                        """, """
                        workflow: flow.yaml
                        tables:
                          parcel: {key: id}
                        stubs:
                          - {http: rates, result: {price: 4.50}, takes: 2s}
                        scenarios:
                          - name: by hand
                            steps:
                              - {insert: parcel, values: {id: 7, due: "${now() + duration('1d')}"}}
                              - expect: {instances: 1, sent: {labels: []}}
                              - advance: 2s
                              - {reply: labels, body: L-7}
                              - expect:
                                  requests: {rates: [{path: /parcels/7}]}
                                  rows: {parcel: [{price: 4.5, label: L-7, due: 2030-01-02T00:00:00Z}]}
                                  deadLetters: []
                              - {delete: parcel, key: 7}
                              - expect: {rows: {parcel: []}}
                          - name: by a worker
                            stubs: [{request: labels, result: 'W-${asked.id}'}]
                            steps:
                              - {insert: parcel, values: {id: 8}}
                              - advance: 2s
                              - expect: {status: completed, variables: {label: W-8}}
                        """)).isEmpty();
    }

    @Test
    void aBadDefinitionIsReportedWithItsOwnPlace() {
        assertThatThrownBy(() -> failures("workflow: x\nsteps:\n  - lgo: hi\n", """
                        workflow: flow.yaml
                        deploy: [absent.yaml]
                        scenarios: [{name: any, steps: [{expect: {instances: 0}}]}]
                        """))
                .hasMessageContainingAll("flow.yaml:3:5: ", "2:10: Cannot read 'absent.yaml'");
    }

    private static String asWindowsSaves(String text) {
        return "\uFEFF" + text.replace("\n", "\r\n");
    }

    private List<String> failures(String definition, String scenarios) throws IOException {
        Files.writeString(folder.resolve("flow.yaml"), definition);
        return Scenario.read(Files.writeString(folder.resolve("flow.test.yaml"), scenarios)).stream()
                .flatMap(scenario -> scenario.play().failures().stream())
                .map(Problem::toString)
                .toList();
    }
}
