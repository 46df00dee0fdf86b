package dev.lockstep.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SearchIT extends EngineTest {

    @Test
    void everyPairOfFiltersFindsExactlyWhatMatchesBothPageByPage() {
        String tag = unique("tag");
        String name = deploy("""
                input: {n: int}
                labels: {half: "%1$s-${n %% 2}", third: "%1$s-${n %% 3}"}
                steps:
                  - if: n %% 5 == 0
                    then: [{throw: %1$s.declined}]
                  - if: n %% 5 == 1
                    then: [{id: %1$s, receive: go}]
                  - if: n %% 5 == 2
                    then:
                      - parallel:
                          - {id: %1$s_among, receive: a}
                          - {receive: b}
                          - {receive: c}
                          - {receive: d}
                """.formatted(tag));
        List<String> ids = IntStream.range(0, 20)
                .mapToObj(n -> start(name, Map.of("input", Map.of("n", n), "key", tag + "-" + n))
                        .expect(201)
                        .id())
                .toList();
        Map<String, IntPredicate> filters = Map.of(
                "workflow=" + name + "&version=1", n -> true,
                "label=half:" + tag + "-0", n -> n % 2 == 0,
                "label=third:" + tag + "-1", n -> n % 3 == 1,
                "error=" + tag, n -> n % 5 == 0,
                "step=" + tag + "&status=waiting", n -> n % 5 == 1,
                "key=" + tag + "-10", n -> n == 10);

        filters.forEach((first, one) -> filters.forEach((second, other) -> {
            if (first.compareTo(second) <= 0) {
                assertThat(found(first + "&" + second))
                        .as(first + "&" + second)
                        .isEqualTo(newestFirst(ids, one.and(other)));
            }
        }));
        assertThat(found("step=" + tag + "_among")).isEqualTo(newestFirst(ids, n -> n % 5 == 2));
    }

    @Test
    void aKeyThatIsUsedAgainFindsEachInstanceThatHadItUntilThatIsPurged() {
        String name = deploy("keyReuse: afterEnd\nlabels: {kind: reused}\nsteps: [{log: done}]");
        String key = unique("key");
        List<String> ids = IntStream.range(0, 4)
                .mapToObj(n -> start(name, Map.of("key", key)).expect(201).id())
                .toList();

        assertThat(found("key=" + key)).isEqualTo(newestFirst(ids, n -> true));

        db.execute("update lockstep.instance set purge_at = now() where id = ?::uuid", ids.get(1));
        eventually(() -> assertThat(found("key=" + key)).isEqualTo(newestFirst(ids, n -> n != 1)));
        assertThat(db.count("lockstep.former_key where key = ?", key)).isEqualTo(2);
        assertThat(db.count("lockstep.label where workflow = ?", name)).isEqualTo(3);
    }

    private List<Object> found(String query) {
        return rest.all("/api/instances?limit=3&" + query).stream()
                .map(instance -> instance.get("id"))
                .toList();
    }

    private static List<Object> newestFirst(List<String> ids, IntPredicate matches) {
        List<Object> matching = new ArrayList<>();
        IntStream.range(0, ids.size()).filter(matches).forEach(n -> matching.add(0, ids.get(n)));
        return matching;
    }
}
