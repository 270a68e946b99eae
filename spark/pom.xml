<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.filtersmith</groupId>
    <artifactId>filtersmith-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>filtersmith-spark</artifactId>
  <description>Filters and measurements on Apache Spark, over many files or one large raster.</description>

  <properties>
    <module.name>filtersmith.spark</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-io</artifactId>
    </dependency>
    <!-- Only the job needs the command's steps, and with them the processor. -->
    <dependency>
      <groupId>dev.filtersmith</groupId>
      <artifactId>filtersmith-cli</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- An explicit path keeps javac from running the processors that the dependencies bring. -->
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.jspecify</groupId>
              <artifactId>jspecify</artifactId>
              <version>1.0.0</version>
            </path>
          </annotationProcessorPaths>
          <!-- Spark's jars name files and annotations that they do not bring. -->
          <compilerArgs combine.children="append">
            <arg>-Xlint:-path,-classfile</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkCount>1</forkCount>
          <argLine>
            ${test.jvm}
            --add-opens=java.base/java.io=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED
            --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED
            --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
          </argLine>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_LOCAL_HOSTNAME>localhost</SPARK_LOCAL_HOSTNAME>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/filtersmith-spark.jar</outputFile>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>filtersmith.spark.SparkCommand</mainClass>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
