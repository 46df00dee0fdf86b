package dev.lockstep.runtime.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.language.Reference;
import dev.lockstep.core.language.Surroundings;
import dev.lockstep.core.tables.TableUse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TableCheckTest {
    @RegisterExtension
    final TestDatabase db = new TestDatabase();

    private Connection connection;

    @BeforeEach
    void createTables() throws SQLException {
        db.run("""
                create table issue (id int generated always as identity primary key, subject text not null,
                                    code text unique, size int generated always as (length(subject)) stored);
                create schema sales; create table sales."OrderLine" (a int, b int, primary key (a, b));
                create view open_issue as select * from issue;
                create schema lockstep; create table lockstep.instance (id int primary key)""");
        connection = db.owner();
    }

    @Test
    void everyMisspeltNameIsReportedOnItsLineWithASuggestion() {
        assertThat(problems("""
                        triggers:
                          - matches: issue
                            when: row.sise > 3
                        steps:
                          - {get: isue, key: 1}
                          - {find: orderline}
                          - find: issue
                            where: {subjct: x}
                            orderBy: [Code desc]
                        """))
                .containsExactly(
                        "4: 'issue' has no column 'sise'. Did you mean 'size'?",
                        "6: There is no table 'isue'. Did you mean 'issue'?",
                        "7: There is no table 'orderline'. Did you mean 'sales.OrderLine'?",
                        "9: 'issue' has no column 'subjct'. Did you mean 'subject'?",
                        "10: 'issue' has no column 'Code'. Did you mean 'code'?");
    }

    @Test
    void theEnginesOwnTablesAreNotThere() {
        assertThat(problems("steps: [{delete: lockstep.instance, key: 1}]"))
                .containsExactly("2: There is no table 'lockstep.instance'.");
    }

    @Test
    void aViewCanOnlyBeRead() {
        assertThat(problems("steps: [{transaction: [{get: open_issue, key: {id: 1}}, {find: open_issue}]}]"))
                .isEmpty();
        assertThat(problems("""
                        triggers: [{created: open_issue}]
                        steps:
                          - {get: open_issue, key: 1}
                          - {delete: open_issue, key: {id: 1}}
                        """))
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("no rows of its own"),
                        problem -> assertThat(problem).contains("no primary key"),
                        problem -> assertThat(problem).contains("can only read"));
    }

    @Test
    void aKeyMustBeWholeAndANewRowComplete() {
        assertThat(problems("""
                        steps:
                          - {get: issue, key: {code: x}}
                          - {get: sales.OrderLine, key: {a: 1}}
                          - {get: sales.OrderLine, key: 1}
                          - {create: issue, values: {code: x}}
                          - {create: issue, values: {subject: x, id: 1}}
                        """))
                .satisfiesExactly(
                        problem -> assertThat(problem).startsWith("4:").contains("(a, b)"),
                        problem -> assertThat(problem).startsWith("5:").contains("a, b"),
                        problem -> assertThat(problem).startsWith("6:").contains("needs a value for subject"),
                        problem -> assertThat(problem).startsWith("7:").contains("generates the column 'id'"));
    }

    @Test
    void runningTheGrantsThatARefusalNamesMendsIt() throws SQLException {
        connection = db.connect(db.newUser());
        String definition = """
                triggers: [{created: issue}]
                steps:
                  - transaction: [{get: issue, key: 1}]
                  - {create: issue, values: {subject: x}}
                  - {delete: sales.OrderLine, key: {a: 1, b: 2}}
                """;

        List<String> problems = problems(definition);
        assertThat(problems).hasSize(7);
        for (String problem : problems) {
            db.run(problem.substring(problem.indexOf("GRANT")));
        }

        assertThat(problems(definition)).isEmpty();
    }

    @Test
    void aTableIsCheckedAtCommitWhenAWriteCanReachADeferredConstraint() throws SQLException {
        assertThat(Catalog.checkedAtCommit(connection)).isEmpty();
        db.run("create table note (issue int references issue deferrable initially deferred)");

        assertThat(Catalog.checkedAtCommit(connection)).map(TableName::name).containsExactlyInAnyOrder("issue", "note");
    }

    private List<String> problems(String definition) {
        try {
            Definition.parse("workflow: test\n" + definition, new Surroundings() {
                @Override
                public String objection(Reference reference) {
                    return null;
                }

                @Override
                public List<TableUse.Objection> objections(TableUse use) {
                    try {
                        return TableCheck.objections(use, connection);
                    } catch (SQLException e) {
                        throw new IllegalStateException(e);
                    }
                }
            });
            return List.of();
        } catch (BadDefinition e) {
            return e.problems().stream()
                    .map(problem -> problem.line() + ": " + problem.message())
                    .toList();
        }
    }
}
