package io.gale.serialization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.gale.config.ConfigException;
import io.gale.text.Json;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.serialization.DefaultKryoFactory;
import org.apache.storm.serialization.IKryoDecorator;
import org.apache.storm.serialization.KryoValuesSerializer;
import org.junit.jupiter.api.Test;

class KryosTest {
    private static final String REGISTER = Config.TOPOLOGY_KRYO_REGISTER;
    private static final String DECORATORS = Config.TOPOLOGY_KRYO_DECORATORS;
    private static final String SKIP_MISSING = Config.TOPOLOGY_SKIP_MISSING_KRYO_REGISTRATIONS;

    static final class Apple {
        int seeds;
    }

    record Label(String text) {}

    public static final class LabelSerializer extends Serializer<Label> {
        private final String suffix;

        public LabelSerializer() {
            suffix = " by the wrong constructor";
        }

        public LabelSerializer(Class<?> type, Map<String, Object> conf) {
            suffix = " " + type.getSimpleName() + " " + conf.get("suffix");
        }

        @Override
        public void write(Kryo kryo, Output output, Label label) {
            output.writeString(label.text());
        }

        @Override
        public Label read(Kryo kryo, Input input, Class<? extends Label> type) {
            return new Label(input.readString() + suffix);
        }
    }

    public static final class Decorator implements IKryoDecorator {
        @Override
        public void decorate(Kryo kryo) {
            kryo.register(Apple.class, 20);
            kryo.register(UserClassesTest.Packed.class);
            kryo.register(String.class, new Surrogate<String, char[]>(String::toCharArray, String::new));
            kryo.addDefaultSerializer(
                    UUID.class, new Surrogate<UUID, Long>(UUID::getMostSignificantBits, bits -> new UUID(bits, 0)));
        }
    }

    public static final class StrictFactory extends DefaultKryoFactory {
        @Override
        public void postDecorate(Kryo kryo, Map<String, Object> conf) {
            kryo.setRegistrationRequired(true);
        }
    }

    public static final class References implements IKryoDecorator {
        @Override
        public void decorate(Kryo kryo) {
            kryo.setReferences(true);
        }
    }

    @Test
    void withReferencesAValueMayContainItself() {
        Map<String, Object> loop = new TreeMap<>();
        loop.put("self", loop);

        Map<String, Object> copy = new Wire(Map.of(DECORATORS, List.of(References.class.getName()))).send(loop);

        assertThat(copy.get("self")).isSameAs(copy);
    }

    static final class Caching implements Serializable {
        private static final long serialVersionUID = 1;

        int number;
        transient String text;

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
        }
    }

    @Test
    void aClassThatIsRegisteredByNameIsCarriedByItsFieldsAsOnStorm() {
        Caching value = new Caching();
        value.number = 3;

        assertThatThrownBy(() -> new Wire(Map.of()).send(value)).hasMessageContaining("serial form of its own");
        assertThat(new Wire(Map.of(REGISTER, List.of(Caching.class.getName()))).send(value).number)
                .isEqualTo(3);
    }

    @Test
    void aSerializerIsMadeWithItsRichestConstructor() {
        Wire wire = new Wire(Map.of(
                REGISTER, List.of(Map.of(Label.class.getName(), LabelSerializer.class.getName())), "suffix", "here"));
        assertThat(wire.send(new Label("a"))).isEqualTo(new Label("a Label here"));
    }

    @Test
    void idsDoNotDependOnTheOrderOfTheSetting() {
        Kryo first = Kryos.create(Map.of(REGISTER, List.of(Apple.class.getName(), Label.class.getName())));
        Kryo second = Kryos.create(Map.of(REGISTER, List.of(Label.class.getName(), Apple.class.getName())));
        assertThat(first.getRegistration(Label.class).getId())
                .isPositive()
                .isEqualTo(second.getRegistration(Label.class).getId());
    }

    @Test
    void aSkippedClassKeepsItsId() {
        Kryo has = Kryos.create(Map.of(REGISTER, List.of(Apple.class.getName(), Label.class.getName())));
        Kryo lacks = Kryos.create(Map.of(
                REGISTER,
                List.of("a.Missing", Label.class.getName()),
                DECORATORS,
                List.of("a.Gone"),
                SKIP_MISSING,
                true));
        for (Class<?> type : List.of(Label.class, UUID.class)) {
            assertThat(lacks.getRegistration(type).getId())
                    .isEqualTo(has.getRegistration(type).getId());
        }
    }

    @Test
    void aMissingClassIsNamedWithItsSetting() {
        for (String key : List.of(REGISTER, DECORATORS)) {
            assertThatExceptionOfType(ConfigException.class)
                    .isThrownBy(() -> Kryos.create(Map.of(key, List.of("a.Missing"))))
                    .withMessageContainingAll("a.Missing", key);
        }
    }

    @Test
    void aDecoratorMayRegisterBareClassesChooseIdsAndSetDefaults() {
        Map<String, Object> conf = Map.of(DECORATORS, List.of(Decorator.class.getName()));
        Wire wire = new Wire(conf);
        Apple apple = new Apple();
        apple.seeds = 5;

        assertThat(wire.send(apple).seeds).isEqualTo(5);
        assertThat(wire.send(new UserClassesTest.Packed(6)).number).isEqualTo(6);
        assertThat(wire.send(new UUID(7, 8))).isEqualTo(new UUID(7, 0));
        assertThat(Kryos.create(conf).getRegistration(20).getType()).isEqualTo(Apple.class);
    }

    @Test
    void aDecoratorDoesNotSwitchOnJavaSerializationForOtherClasses() {
        Wire wire = new Wire(Map.of(DECORATORS, List.of(Decorator.class.getName())));
        assertThatThrownBy(() -> wire.send(new Random())).hasMessageContaining("Cannot send a java.util.Random");
    }

    @Test
    void tellsWhichBasicTypesAreCustomized() {
        Kryo kryo = Kryos.create(Map.of(DECORATORS, List.of(Decorator.class.getName())));
        assertThat(Stream.<Class<?>>of(
                                String.class, Long.class, Integer.class, Double.class, Boolean.class, byte[].class)
                        .filter(type -> Kryos.isCustomized(kryo, type)))
                .containsExactly(String.class);
    }

    @Test
    void aFactoryHasTheLastWord() {
        Wire wire = new Wire(Map.of(Config.TOPOLOGY_KRYO_FACTORY, StrictFactory.class.getName()));
        assertThatThrownBy(() -> wire.send(new Apple())).hasMessageContaining("not registered");
    }

    @Test
    void aCommonTypeCostsOneByteMoreThanItsValue() {
        assertThat(new KryoValuesSerializer(Map.of()).serializeObject(new UUID(1, 2)))
                .hasSize(17);
    }

    @Test
    void poolingLetsTheTopologyWin() {
        Map<String, Object> pooled = Kryos.poolRegistrations(
                Map.of(REGISTER, Map.of("A", "Topology"), DECORATORS, List.of("D")),
                List.of(
                        Map.of(REGISTER, List.of("B", Map.of("A", "Component")), DECORATORS, List.of("C", "D")),
                        Map.of()));

        assertThat(Json.write(pooled.get(REGISTER))).isEqualTo("{\"A\":\"Topology\",\"B\":null}");
        assertThat(pooled.get(DECORATORS)).isEqualTo(List.of("C", "D"));
    }
}
