"""The lint, and what the emulator ignores or lacks, asserted on the expanded template."""

import json
import re
import subprocess

import pytest
import yaml

import sam
from expand import ADOPTED, COMPANY, EVERY_OPTION, MANAGED, ROOT, TEMPLATE, Expanded

DEFAULT = Expanded()
FULL = Expanded(**EVERY_OPTION)
FUNCTIONS = FULL.of_type("Lambda::Function")


def ref(name):
    return {"Ref": name}


def attribute(path):
    return {"Fn::GetAtt": path}


def variables(function):
    return FUNCTIONS[function]["Environment"]["Variables"]


def holders(action):
    return {f for f in FUNCTIONS if any(granted == action for granted, _ in FULL.grants(f))}


def rust(directory):
    return "".join(path.read_text() for path in (ROOT / directory).rglob("*.rs"))


def test_the_templates_and_the_firewall_lint_clean():
    command = ["cfn-lint", ROOT / "dist/template.yaml", sam.PATH, ROOT / "infra/firewall.yaml"]
    lint = subprocess.run(command, capture_output=True, text=True, check=False)
    assert lint.returncode == 0, lint.stdout + lint.stderr


def test_every_binary_is_a_function_with_a_role_and_log_group_of_its_own():
    binaries = {path.stem for path in (ROOT / "functions/src/bin").iterdir()}
    assert {f"{binary.title()}Function" for binary in binaries} == FUNCTIONS.keys() - {
        "KafkaFunction"
    }
    for name, function in FUNCTIONS.items():
        stem = name.removesuffix("Function")
        binary = "ingest" if stem == "Kafka" else stem.lower()
        assert function["Code"]["S3Key"] == {"Fn::Sub": f"${{CodePrefix}}/{binary}.zip"}
        assert function["Role"] == attribute(f"{stem}Role.Arn")
        assert function["LoggingConfig"]["LogGroup"] == ref(f"{stem}Logs")
        assert ("logs:PutLogEvents", f"{stem}Logs.Arn") in FULL.grants(name)
    for group in FULL.of_type("Logs::LogGroup").values():
        assert group["RetentionInDays"] == ref("LogRetentionDays")


def test_the_template_sets_the_variables_that_the_functions_read():
    read = set(re.findall(r'"(THRONG_[A-Z_]+)"', rust("functions/src")))
    assert {name for function in FUNCTIONS for name in variables(function)} == {*read, "RELEASE"}


def test_tables_are_on_demand_recoverable_and_kept():
    tables = FULL.of_type("DynamoDB::Table")
    assert len(tables) == 3
    for name, table in tables.items():
        assert table["BillingMode"] == "PAY_PER_REQUEST"
        assert table["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"]
        assert FULL.resources[name]["DeletionPolicy"] == "RetainExceptOnCreate"
        assert table["DeletionProtectionEnabled"]
        # Or a failed creation could not be undone.
        assert not DEFAULT[name]["DeletionProtectionEnabled"]
        assert FULL.resources[name]["UpdateReplacePolicy"] == "Retain"
    for name in ("MainTable", "OrdersTable"):
        assert tables[name]["WarmThroughput"]["WriteUnitsPerSecond"] == ref("PeakWriteUnits")
    apart = Expanded(OrdersWriteUnits="4000")["OrdersTable"]
    assert apart["WarmThroughput"]["WriteUnitsPerSecond"] == ref("OrdersWriteUnits")
    assert "WarmThroughput" not in DEFAULT["AgendaTable"]
    agenda = Expanded(AgendaWriteUnits="40000")["AgendaTable"]
    assert agenda["WarmThroughput"]["WriteUnitsPerSecond"] == ref("AgendaWriteUnits")
    assert tables["MainTable"]["TimeToLiveSpecification"] == {
        "AttributeName": "ttl",
        "Enabled": True,
    }


def test_the_defaults_create_nothing_that_is_billed_by_the_hour():
    assert not DEFAULT.of_type("Kinesis::Stream")
    assert "WebACLId" not in DEFAULT["Distribution"]["DistributionConfig"]
    for stack, is_provisioned in [(DEFAULT, False), (FULL, True)]:
        aliases = stack.of_type("Lambda::Alias").values()
        assert {"ProvisionedConcurrencyConfig" in alias for alias in aliases} == {is_provisioned}


@pytest.mark.parametrize("more", [{}, COMPANY | MANAGED | ADOPTED])
@pytest.mark.parametrize(
    "left_out", [None, "LogShards", "SqlSecretArn", "Issuer", "LivePush", "KafkaTopicIn"]
)
def test_no_option_needs_another(left_out, more):
    off = {"LivePush": "false"}.get(left_out, DEFAULT.parameters.get(left_out))
    stack = Expanded(**EVERY_OPTION | more | ({left_out: off} if left_out else {}))
    text = json.dumps(stack.resources)
    named = re.findall(r'(?:"Ref": "|"Fn::GetAtt": "|"DependsOn": "|\$\{)(\w+)', text)
    filled_in_place = {"Table", "Main", "Orders", "Origins", "Methods", "Headers", "PublicPaths"}
    assert set(named) <= {*stack.resources, *stack.parameters, *filled_in_place, "AWS"}


def test_adopted_tables_take_the_place_of_the_stacks_own():
    stack = Expanded(**EVERY_OPTION | ADOPTED)
    assert not stack.of_type("DynamoDB::Table")
    settings = stack.filled(stack["DeliverFunction"]["Environment"]["Variables"])
    names = [settings[f"THRONG_{table}TABLE"] for table in ("", "ORDERS_", "AGENDA_")]
    assert names == ["main", "orders", "agenda"]
    assert stack["DeliverOnOrders"]["EventSourceArn"] == ref("AdoptedOrdersStream")


def test_a_companys_key_boundary_and_tracing_reach_everything_that_takes_them():
    stack = Expanded(**EVERY_OPTION | COMPANY | MANAGED)
    for kind in ("DynamoDB::Table", "Kinesis::Stream", "S3::Bucket", "Logs::LogGroup"):
        assert all("KmsKeyArn" in json.dumps(it) for it in stack.of_type(kind).values()), kind
    for role in stack.of_type("IAM::Role").values():
        assert role["PermissionsBoundary"] == ref("PermissionsBoundary")
    for name, function in stack.of_type("Lambda::Function").items():
        assert function["TracingConfig"] == {"Mode": "Active"}
        needed = {("kms:Decrypt", COMPANY["KmsKeyArn"]), ("xray:PutTraceSegments", "*")}
        assert needed <= stack.grants(name)


def test_no_role_has_a_wildcard_but_for_listing():
    grants = {grant for function in FUNCTIONS for grant in FULL.grants(function)}
    assert not [action for action, _ in grants if "*" in action]
    on_anything = {action for action, resource in grants if resource == "*"}
    of_networks = {f"ec2:Describe{kind}" for kind in ("SecurityGroups", "Subnets", "Vpcs")}
    lists = {"dynamodb:ListStreams", "kinesis:ListStreams", "lambda:ListEventSourceMappings"}
    assert on_anything == lists | of_networks
    assert not any("ManagedPolicyArns" in role for role in DEFAULT.of_type("IAM::Role").values())


def test_dangerous_rights_are_where_they_are_needed_and_nowhere_else():
    assert holders("dynamodb:Scan") == {"AdminFunction", "KafkaFunction", "TickFunction"}
    scans_main = [it for it in FUNCTIONS if ("dynamodb:Scan", "MainTable.Arn") in FULL.grants(it)]
    assert sorted(scans_main) == ["AdminFunction", "TickFunction"]
    assert holders("dynamodb:BatchWriteItem") == {"TickFunction"}
    with_secrets = {"DeliverFunction", "NotifyFunction", "KafkaFunction"}
    assert holders("secretsmanager:GetSecretValue") == with_secrets
    assert holders("events:PutEvents") == {"NotifyFunction"}
    assert holders("appsync:EventPublish") == {"TickFunction"}
    for function in (
        "VoteFunction",
        "CountFunction",
        "ReadFunction",
        "IngestFunction",
        "KafkaFunction",
    ):
        assert "OrdersTable.Arn" not in {resource for _, resource in FULL.grants(function)}


@pytest.mark.parametrize(
    ("function", "table", "actions"),
    [
        # Parts of the transactions that create and delete a resource, and that retire its orders.
        ("Admin", "Agenda", ["PutItem", "DeleteItem", "ConditionCheckItem"]),
        ("Tick", "Orders", ["DeleteItem", "ConditionCheckItem"]),
    ],
)
def test_a_role_has_the_rights_that_the_tour_may_not_use(function, table, actions):
    needed = {(f"dynamodb:{action}", f"{table}Table.Arn") for action in actions}
    assert needed <= FULL.grants(f"{function}Function")


def test_a_browser_may_send_every_header_that_the_api_reads():
    allowed = set(FULL["Api"]["CorsConfiguration"]["AllowHeaders"])
    assert allowed >= {"authorization", "content-type", "idempotency-key", "throng-device"}


def test_the_public_key_can_subscribe_and_cannot_publish():
    config = FULL["Events"]["EventConfig"]
    assert config["DefaultPublishAuthModes"] == [{"AuthType": "AWS_IAM"}]
    assert config["DefaultSubscribeAuthModes"] == [{"AuthType": "API_KEY"}]
    assert "PublishAuthModes" not in FULL["EventsNamespace"]
    assert f'NAMESPACE: &str = "{FULL["EventsNamespace"]["Name"]}"' in rust("crates/api/src/live")
    assert FULL["EventsKey"]["Expires"] == variables("TickFunction")["THRONG_EVENTS_KEY_EXPIRES"]


@pytest.mark.parametrize("stack", [FULL, Expanded(**MANAGED)])
def test_the_gateway_and_the_schedule_may_invoke_what_they_target(stack):
    permissions = stack.of_type("Lambda::Permission").values()
    allowed = [(p["Principal"], p["FunctionName"], p["SourceArn"]) for p in permissions]
    this_api = "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*"
    for integration in stack.of_type("ApiGatewayV2::Integration").values():
        assert integration["PayloadFormatVersion"] == "2.0"
        target = integration["IntegrationUri"]
        assert ("apigateway.amazonaws.com", target, {"Fn::Sub": this_api}) in allowed
    assert len(FULL.of_type("Events::Rule")) == 3
    for name, rule in stack.of_type("Events::Rule").items():
        assert rule["ScheduleExpression"] == "rate(1 minute)"
        function = stack.filled(rule["Targets"][0]["Arn"]).removesuffix(".Arn")
        assert ("events.amazonaws.com", ref(function), attribute(f"{name}.Arn")) in allowed


def test_each_consumer_may_poll_its_stream():
    mappings = [
        it for it in FULL.of_type("Lambda::EventSourceMapping").values() if "Topics" not in it
    ]
    assert len(mappings) == 5
    # A shard serves two readers at most.
    assert [it["EventSourceArn"] for it in mappings].count(attribute("OrdersTable.StreamArn")) == 2
    for mapping in mappings:
        stream = mapping["EventSourceArn"]["Fn::GetAtt"]
        needed = ["DescribeStream", "GetRecords", "GetShardIterator"]
        if stream == "Log.Arn":
            actions = [f"kinesis:{a}" for a in [*needed, "DescribeStreamSummary", "ListShards"]]
        else:
            actions = [f"dynamodb:{a}" for a in needed]
        assert {(a, stream) for a in actions} <= FULL.grants(mapping["FunctionName"]["Ref"])


@pytest.mark.parametrize("name", ["IngestOnLog", "DeliverOnOrders", "NotifyOnOrders"])
def test_a_consumer_loses_no_record(name):
    mapping = FULL[name]
    assert mapping["StartingPosition"] == "TRIM_HORIZON"
    assert mapping["FunctionResponseTypes"] == ["ReportBatchItemFailures"]
    assert "MaximumRetryAttempts" not in mapping
    assert mapping["DestinationConfig"]["OnFailure"]["Destination"] == attribute(
        "FailedBatches.Arn"
    )
    saving = {("s3:PutObject", "FailedBatches.Arn/*"), ("s3:ListBucket", "FailedBatches.Arn")}
    assert saving <= FULL.grants(mapping["FunctionName"]["Ref"])


def test_only_expiry_after_a_day_takes_a_record_from_the_log():
    # Certification looks for gaps on that assumption.
    assert "MaximumRecordAgeInSeconds" not in FULL["IngestOnLog"]
    assert FULL["Log"]["RetentionPeriodHours"] >= 24


def test_tick_may_read_the_shards_that_resharding_closed():
    reads = {(f"kinesis:{a}", "Log.Arn") for a in ("ListShards", "GetShardIterator", "GetRecords")}
    assert reads <= FULL.grants("TickFunction")


def test_only_deliver_notify_and_kafka_join_a_vpc():
    joining = {name for name, function in FUNCTIONS.items() if "VpcConfig" in function}
    assert joining == {"DeliverFunction", "NotifyFunction", "KafkaFunction"}
    for role in ("DeliverRole", "NotifyRole", "KafkaRole"):
        assert "AWSLambdaENIManagementAccess" in json.dumps(FULL[role]["ManagedPolicyArns"])


@pytest.mark.parametrize("destination", ["WebhookUrl", "EventBusArn", "KafkaTopicOut"])
def test_any_one_destination_turns_events_on(destination):
    stack = Expanded(**{destination: EVERY_OPTION[destination]})
    assert {"NotifyOnOrders", "KeptEventsAlarm", "FailedBatches"} <= stack.resources.keys()
    for function in ("DecrementFunction", "AdminFunction", "TickFunction"):
        assert stack[function]["Environment"]["Variables"]["THRONG_HAS_EVENTS"] == "true"
        assert DEFAULT[function]["Environment"]["Variables"]["THRONG_HAS_EVENTS"] == "false"
        assert ("dynamodb:PutItem", "OrdersTable.Arn") in stack.grants(function)
    assert not {"NotifyFunction", "KafkaFunction"} & DEFAULT.resources.keys()


def test_the_kafka_mapping_reaches_the_brokers_and_skips_nothing():
    mapping = FULL.filled(FULL["KafkaOnTopic"])
    assert len(mapping["SelfManagedEventSource"]["Endpoints"]["KafkaBootstrapServers"]) == 2
    assert [(it["Type"], it["URI"]) for it in mapping["SourceAccessConfigurations"]] == [
        ("SASL_SCRAM_512_AUTH", EVERY_OPTION["KafkaSecretArn"]),
        ("VPC_SECURITY_GROUP", "security_group:sg-1"),
        ("VPC_SUBNET", "subnet:subnet-1"),
        ("VPC_SUBNET", "subnet:subnet-2"),
    ]
    assert mapping["StartingPosition"] == "TRIM_HORIZON"
    assert not {"DestinationConfig", "MaximumRetryAttempts"} & mapping.keys()
    # It writes what vote and count do, and the emulator cannot run it.
    needed = FULL.grants("VoteFunction") | FULL.grants("CountFunction")
    assert {it for it in needed if not it[0].startswith("logs:")} <= FULL.grants("KafkaFunction")
    bare = Expanded(KafkaBrokers="one:9092", KafkaTopicIn="votes")
    assert "SourceAccessConfigurations" not in bare["KafkaOnTopic"]
    assert "SetAsideRecordsAlarm" in bare.resources
    assert "ProvisionedPollerConfig" in mapping.keys() - bare["KafkaOnTopic"].keys()
    assert "ConsumerGroupId" in bare["KafkaOnTopic"]["SelfManagedKafkaEventSourceConfig"]


def test_polls_wait_for_the_topic_and_its_silence_is_an_alarm():
    for function in ("AdminFunction", "TickFunction"):
        assert "THRONG_KAFKA_TOPIC_IN" in variables(function)
    # This tells the binary that they share which of the two it is.
    assert "THRONG_KAFKA_BROKERS" in {*variables("KafkaFunction")} - {*variables("IngestFunction")}
    assert FULL["KafkaEveryMinute"]["Targets"][0]["Arn"] == attribute("KafkaFunction.Arn")
    assert FULL["KafkaLagAlarm"]["TreatMissingData"] == "breaching"


def test_failed_batches_are_not_kept_for_ever():
    rules = FULL["FailedBatches"]["LifecycleConfiguration"]["Rules"]
    assert rules == [{"Status": "Enabled", "ExpirationInDays": 14}]


def test_cloudfront_caches_only_what_asks_for_it_and_never_across_tokens():
    policy = FULL["CachePolicy"]["CachePolicyConfig"]
    assert (policy["MinTTL"], policy["DefaultTTL"], policy["MaxTTL"]) == (0, 0, 1)
    key = policy["ParametersInCacheKeyAndForwardedToOrigin"]
    assert {"Authorization", "Origin"} <= set(key["HeadersConfig"]["Headers"])
    assert key["QueryStringsConfig"]["QueryStringBehavior"] == "all"
    config = FULL["Distribution"]["DistributionConfig"]
    assert config["DefaultCacheBehavior"]["CachePolicyId"] == ref("CachePolicy")
    assert {"ErrorCode": 503, "ErrorCachingMinTTL": 0} in config["CustomErrorResponses"]


def test_cloudfront_speaks_tls_to_the_gateway_behind_the_firewall():
    config = FULL["Distribution"]["DistributionConfig"]
    [origin] = config["Origins"]
    assert origin["DomainName"] == {
        "Fn::Sub": "${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}"
    }
    assert origin["CustomOriginConfig"]["OriginProtocolPolicy"] == "https-only"
    assert config["DefaultCacheBehavior"]["ViewerProtocolPolicy"] == "https-only"
    assert config["WebACLId"] == ref("WebAclArn")
    firewall = (ROOT / "infra/firewall.yaml").read_text()
    acl = yaml.load(firewall, yaml.BaseLoader)["Resources"]["WebAcl"]["Properties"]
    assert acl["Scope"] == "CLOUDFRONT"
    # A rule on the body or its size could refuse a large seating plan.
    assert set(re.findall(r"FieldToMatch: \{(\w+)", firewall)) == {"Method"}


def test_no_parameter_shows_a_webhooks_token_and_no_claim_gives_roles_unasked():
    assert TEMPLATE["Parameters"]["WebhookUrl"]["NoEcho"]
    assertions = TEMPLATE["Rules"]["IssuerNeedsAudienceAndRoles"]["Assertions"]
    [is_named] = [it["Assert"] for it in assertions if "ScopeClaim" in json.dumps(it["Assert"])]
    assert (DEFAULT.value(is_named), FULL.value(is_named)) == (False, True)


def test_any_issuer_replaces_cognito():
    expected = {"Issuer": ref("Issuer"), "Audience": ref("Audience")}
    assert FULL["Authorizer"]["JwtConfiguration"] == expected
    assert not FULL.of_type("Cognito::UserPool")
    assert "AllowedOAuthScopes" not in DEFAULT["UserClient"]


def test_signing_in_to_the_console_grants_no_role_by_itself():
    client = DEFAULT["ConsoleClient"]
    assert (client["AllowedOAuthFlows"], "GenerateSecret" in client) == (["code"], False)
    assert not [scope for scope in client["AllowedOAuthScopes"] if scope.startswith("throng/")]
    assert DEFAULT.filled(client["CallbackURLs"]) == ["https://Distribution.DomainName/console"]
    assert ref("ConsoleClient") in DEFAULT["Authorizer"]["JwtConfiguration"]["Audience"]
    assert DEFAULT.filled(DEFAULT["UserPool"]["UserPoolTier"]) == "LITE"


def test_what_fails_in_front_of_a_function_or_inside_it_raises_an_alarm():
    stack = Expanded(**EVERY_OPTION | MANAGED)
    watched = {
        (alarm["MetricName"], stack.filled(alarm["Dimensions"])[-1]["Value"])
        for alarm in stack.of_type("CloudWatch::Alarm").values()
    }
    serving = {*FUNCTIONS, "VoteManagedFunction"} - {"VoteFunction"}
    assert {(metric, name) for metric in ("Throttles", "Errors") for name in serving} <= watched
    assert {("5xx", "Api"), ("Replies", "internal")} <= watched
    [publishers] = stack["AlarmsPolicy"]["PolicyDocument"]["Statement"]
    assert publishers["Principal"]["Service"] == [
        "budgets.amazonaws.com",
        "cloudwatch.amazonaws.com",
    ]


def test_alarms_and_the_dashboard_watch_metrics_that_are_written():
    metrics = rust("crates/core/src").split("pub enum Metric {")[1].split("\n}")[0]
    written = set(re.findall(r"^    (\w+),$", metrics, re.MULTILINE))
    written |= set(re.findall(r'\.(?:metric|field)\("([A-Z]\w+)"', rust("functions/src")))
    alarms = FULL.of_type("CloudWatch::Alarm").values()
    assert all(alarm["AlarmActions"] == [ref("Alarms")] for alarm in alarms)
    watched = {alarm["MetricName"] for alarm in alarms if alarm["Namespace"] == "Throng"}
    assert {"TickAlive", "BusyPercent", "FailedDeliveries", "KeptEvents"} <= watched <= written
    assert FULL["DeadTickAlarm"]["TreatMissingData"] == "breaching"

    widgets = json.loads(FULL["Dashboard"]["DashboardBody"]["Fn::Sub"][0])["widgets"]
    lines = [line for widget in widgets for line in widget["properties"]["metrics"]]
    assert {"Throttles"} <= {line[1] for line in lines if line[0] == "Throng"} <= written
