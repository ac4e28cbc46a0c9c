# Generated from infra/template/ and the table of routes by `make template`. Do not edit.
AWSTemplateFormatVersion: '2010-09-09'
Description: Throng - votes, counters and flash sales for when a crowd hits one key
Metadata:
  cfn-lint:
    config:
      ignore_checks:
      - W1028
      - W1030
      - W1033
      - W3002
Parameters:
  ProvisionedConcurrency:
    Description: Environments kept warm for each of vote, decrement and count that has no number of its own.
    Type: Number
    Default: 0
    MinValue: 0
  ManagedSubnetIds:
    Description: Subnets for Managed Instances, from which DynamoDB, Kinesis and CloudWatch Logs can be reached.
    Type: CommaDelimitedList
    Default: ''
  ManagedSecurityGroupIds:
    Description: With ManagedSubnetIds, the instances' security groups.
    Type: CommaDelimitedList
    Default: ''
  VoteProvisionedConcurrency:
    Description: Environments kept warm for vote, each good for 10 requests a second. Empty follows ProvisionedConcurrency.
    Type: String
    Default: ''
    AllowedPattern: ^(0|[1-9]\d*)?$
  VoteManagedEnvironments:
    Description: Runs vote on Managed Instances, in at least this many environments of one vCPU. 0 uses ordinary Lambda.
    Type: Number
    Default: 0
    MinValue: 0
    MaxValue: 15000
  DecrementProvisionedConcurrency:
    Description: Environments kept warm for decrement, each good for 10 requests a second. Empty follows ProvisionedConcurrency.
    Type: String
    Default: ''
    AllowedPattern: ^(0|[1-9]\d*)?$
  DecrementManagedEnvironments:
    Description: Runs decrement on Managed Instances, in at least this many environments of one vCPU. 0 uses ordinary Lambda.
    Type: Number
    Default: 0
    MinValue: 0
    MaxValue: 15000
  CountProvisionedConcurrency:
    Description: Environments kept warm for count, each good for 10 requests a second. Empty follows ProvisionedConcurrency.
    Type: String
    Default: ''
    AllowedPattern: ^(0|[1-9]\d*)?$
  CountManagedEnvironments:
    Description: Runs count on Managed Instances, in at least this many environments of one vCPU. 0 uses ordinary Lambda.
    Type: Number
    Default: 0
    MinValue: 0
    MaxValue: 15000
  ConsoleClientId:
    Description: With Issuer, the public client that the console signs in through. Empty serves no console.
    Type: String
    Default: ''
  ConsoleScope:
    Description: With ConsoleClientId, the scopes that the console asks for.
    Type: String
    Default: openid profile offline_access
  SqlSecretArn:
    Description: The Secrets Manager secret that locates your SQL database. Empty delivers no orders.
    Type: String
    Default: ''
    AllowedPattern: ^(arn:aws:secretsmanager:.+-\w{6})?$
  SqlRate:
    Description: Orders a second that the SQL database may receive.
    Type: Number
    Default: 1000
    MinValue: 1
    MaxValue: 1000000
  SqlSubnetIds:
    Description: Subnets from which deliver reaches the database, DynamoDB and Secrets Manager. Empty uses no VPC.
    Type: CommaDelimitedList
    Default: ''
  SqlSecurityGroupIds:
    Description: With SqlSubnetIds, the security groups of deliver.
    Type: CommaDelimitedList
    Default: ''
  DomainName:
    Description: Your own name for the API. Point its DNS at the DistributionDomain output.
    Type: String
    Default: ''
  CertificateArn:
    Description: With DomainName, its ACM certificate, which must be in us-east-1.
    Type: String
    Default: ''
    AllowedPattern: ^(arn:aws:acm:us-east-1:\d{12}:certificate/.+)?$
  WebAclArn:
    Description: A WAF web ACL for CloudFront, such as firewall.yaml makes. It must be in us-east-1.
    Type: String
    Default: ''
    AllowedPattern: ^(arn:aws:wafv2:us-east-1:\d+:global/webacl/.+)?$
  OriginSecretVersion:
    Description: The version of the origin secret that CloudFront sends. Empty is whichever was current when it was last updated.
    Type: String
    Default: ''
  OtherOriginSecretVersion:
    Description: A version that the functions accept as well, while the secret is rotated.
    Type: String
    Default: ''
  Architecture:
    Description: The processor that the functions were built for.
    Type: String
    AllowedValues:
    - arm64
    - x86_64
    Default: arm64
  Release:
    Description: Change it with each build, or vote, decrement and count go on running the one before.
    Type: String
    Default: first
  Tracing:
    Description: Whether Lambda sends a sample of invocations to X-Ray.
    Type: String
    Default: 'false'
    AllowedValues:
    - 'true'
    - 'false'
  VoteReservedConcurrency:
    Description: Environments that are set aside for vote, and the most that it may have. 0 shares the account's.
    Type: Number
    Default: 0
    MinValue: 0
  DecrementReservedConcurrency:
    Description: Environments that are set aside for decrement, and the most that it may have. 0 shares the account's.
    Type: Number
    Default: 0
    MinValue: 0
  CountReservedConcurrency:
    Description: Environments that are set aside for count, and the most that it may have. 0 shares the account's.
    Type: Number
    Default: 0
    MinValue: 0
  ReadReservedConcurrency:
    Description: Environments that are set aside for read, and the most that it may have. 0 shares the account's.
    Type: Number
    Default: 0
    MinValue: 0
  AdminReservedConcurrency:
    Description: Environments that are set aside for admin, and the most that it may have. 0 shares the account's.
    Type: Number
    Default: 0
    MinValue: 0
  TickReservedConcurrency:
    Description: Environments that are set aside for tick, and the most that it may have. 0 shares the account's.
    Type: Number
    Default: 0
    MinValue: 0
  IngestReservedConcurrency:
    Description: Environments that are set aside for ingest, and the most that it may have. 0 shares the account's.
    Type: Number
    Default: 0
    MinValue: 0
  DeliverReservedConcurrency:
    Description: Environments that are set aside for deliver, and the most that it may have. 0 shares the account's.
    Type: Number
    Default: 0
    MinValue: 0
  NotifyReservedConcurrency:
    Description: Environments that are set aside for notify, and the most that it may have. 0 shares the account's.
    Type: Number
    Default: 0
    MinValue: 0
  KafkaReservedConcurrency:
    Description: Environments that are set aside for kafka, and the most that it may have. 0 shares the account's.
    Type: Number
    Default: 0
    MinValue: 0
  AllowedOrigins:
    Description: The web origins that may call the API from a browser.
    Type: CommaDelimitedList
    Default: '*'
  RouteBurst:
    Description: Requests that a throttled route lets through at once.
    Type: Number
    Default: 5000
    MinValue: 1
  VoteRouteRate:
    Description: Requests a second for each route of vote, past which the gateway answers 429. 0 leaves only the account's
      limit.
    Type: Number
    Default: 0
    MinValue: 0
  DecrementRouteRate:
    Description: Requests a second for each route of decrement, past which the gateway answers 429. 0 leaves only the account's
      limit.
    Type: Number
    Default: 0
    MinValue: 0
  CountRouteRate:
    Description: Requests a second for each route of count, past which the gateway answers 429. 0 leaves only the account's
      limit.
    Type: Number
    Default: 0
    MinValue: 0
  ReadRouteRate:
    Description: Requests a second for each route of read, past which the gateway answers 429. 0 leaves only the account's
      limit.
    Type: Number
    Default: 0
    MinValue: 0
  AdminRouteRate:
    Description: Requests a second for each route of admin, past which the gateway answers 429. 0 leaves only the account's
      limit.
    Type: Number
    Default: 0
    MinValue: 0
  KafkaBrokers:
    Description: The bootstrap servers, as host:port,host:port. It needs a build with Kafka, `make dist KAFKA=1`.
    Type: String
    Default: ''
    AllowedPattern: ^([\w.-]+:\d+(,[\w.-]+:\d+)*)?$
  KafkaTopicIn:
    Description: The topic whose votes, likes and adds are counted.
    Type: String
    Default: ''
    AllowedPattern: ^[\w.-]{0,249}$
  KafkaTopicOut:
    Description: The topic that is sent each event.
    Type: String
    Default: ''
    AllowedPattern: ^[\w.-]{0,249}$
  KafkaSecretArn:
    Description: A Secrets Manager secret with the username and password, for SASL over TLS. Empty uses neither.
    Type: String
    Default: ''
    AllowedPattern: ^(arn:aws:secretsmanager:.+-\w{6})?$
  KafkaAuthentication:
    Description: With KafkaSecretArn, the SASL mechanism. BASIC_AUTH is PLAIN.
    Type: String
    Default: SASL_SCRAM_512_AUTH
    AllowedValues:
    - SASL_SCRAM_512_AUTH
    - SASL_SCRAM_256_AUTH
    - BASIC_AUTH
  KafkaSecurityGroupId:
    Description: With KafkaSubnetId1, the security group that it polls from.
    Type: String
    Default: ''
    AllowedPattern: ^(sg-\w+)?$
  KafkaSubnetId1:
    Description: A subnet from which Lambda polls KafkaTopicIn. With KafkaSubnetId1 empty, it uses no VPC.
    Type: String
    Default: ''
    AllowedPattern: ^(subnet-\w+)?$
  KafkaSubnetId2:
    Description: A subnet from which Lambda polls KafkaTopicIn. With KafkaSubnetId1 empty, it uses no VPC.
    Type: String
    Default: ''
    AllowedPattern: ^(subnet-\w+)?$
  KafkaSubnetId3:
    Description: A subnet from which Lambda polls KafkaTopicIn. With KafkaSubnetId1 empty, it uses no VPC.
    Type: String
    Default: ''
    AllowedPattern: ^(subnet-\w+)?$
  AlarmEmail:
    Description: An address that receives the alarms.
    Type: String
    Default: ''
  MonthlyBudget:
    Description: Dollars of the whole account's bill in a month, past 80% and 100% of which an alarm goes off. 0 sets none.
    Type: Number
    Default: 0
    MinValue: 0
  WebhookUrl:
    Description: Where to POST each event. Empty sends none.
    Type: String
    Default: ''
    AllowedPattern: ^(https://[^\s@/]+(/\S*)?)?$
  WebhookSecretArn:
    Description: With WebhookUrl, the Secrets Manager secret that signs them, whsec_ and base64.
    Type: String
    Default: ''
    AllowedPattern: ^(arn:aws:secretsmanager:.+-\w{6})?$
  WebhookConcurrency:
    Description: The most requests at once from each shard of the orders table's stream.
    Type: Number
    Default: 200
    MinValue: 1
    MaxValue: 255
  EventBusArn:
    Description: An EventBridge bus in this Region that is sent each event.
    Type: String
    Default: ''
    AllowedPattern: ^(arn:aws:events:.+:event-bus/.+)?$
  NotifySubnetIds:
    Description: Subnets from which notify reaches its destinations, DynamoDB and Secrets Manager. Empty uses no VPC.
    Type: CommaDelimitedList
    Default: ''
  NotifySecurityGroupIds:
    Description: With NotifySubnetIds, the security groups of notify.
    Type: CommaDelimitedList
    Default: ''
  LivePush:
    Description: Whether to push live numbers through AppSync Events.
    Type: String
    Default: 'true'
    AllowedValues:
    - 'true'
    - 'false'
  EventsKeyExpires:
    Description: When the subscribers' API key expires, in Unix seconds, at most 365 days ahead. `make deploy` renews it.
    Type: Number
  Issuer:
    Description: The OIDC issuer whose tokens are accepted. Empty creates a Cognito user pool.
    Type: String
    Default: ''
    AllowedPattern: ^(https://\S+)?$
  Audience:
    Description: With Issuer, the accepted values of a token's aud or client_id.
    Type: CommaDelimitedList
    Default: ''
  SubjectClaim:
    Description: The claim that names the caller. Of several, with commas between, the first that a token has.
    Type: String
    Default: sub
    MinLength: 1
  ScopeClaim:
    Description: With Issuer, the claims that hold a caller's throng/ scopes or roles, with commas between.
    Type: String
    Default: scope,scp
    MinLength: 1
  DeviceClaim:
    Description: The token claim that names a device, for rate limits.
    Type: String
    Default: device_id
  UserPoolTier:
    Description: Cognito's feature plan. LITE has all that Throng uses, at a third of the price of ESSENTIALS or less.
    Type: String
    Default: ESSENTIALS
    AllowedValues:
    - LITE
    - ESSENTIALS
    - PLUS
  UserTokenMinutes:
    Description: How long a voter's or buyer's Cognito token lasts. Make it outlast the show, or the crowd renews it then.
    Type: Number
    Default: 240
    MinValue: 5
    MaxValue: 1440
  MachineTokenMinutes:
    Description: How long the token of a Cognito client with a role lasts.
    Type: Number
    Default: 60
    MinValue: 5
    MaxValue: 1440
  KmsKeyArn:
    Description: Your own KMS key for the tables, the log, failed batches and the functions' logs.
    Type: String
    Default: ''
    AllowedPattern: ^(arn:aws:kms:.+:key/.+)?$
  PermissionsBoundary:
    Description: The ARN of a policy that bounds every role of the stack.
    Type: String
    Default: ''
    AllowedPattern: ^(arn:aws:iam::.+:policy/.+)?$
  LogRetentionDays:
    Description: How long logs are kept.
    Type: Number
    Default: 30
    AllowedValues:
    - 1
    - 3
    - 7
    - 14
    - 30
    - 60
    - 90
    - 180
    - 365
  DeletionProtection:
    Description: Refuses to delete the tables and the user pool. Turn it on once the stack exists, or a failed creation cannot
      be undone.
    Type: String
    Default: 'false'
    AllowedValues:
    - 'true'
    - 'false'
  PeakWriteUnits:
    Description: Write units a second that the main table is warmed for. `throng plan` works it out. It can only be raised.
    Type: Number
    Default: 4000
    MinValue: 4000
  OrdersWriteUnits:
    Description: The same for the orders table, 4000 or more. Empty follows PeakWriteUnits.
    Type: String
    Default: ''
    AllowedPattern: ^([4-9]\d{3}|[1-9]\d{4,})?$
  AgendaWriteUnits:
    Description: The same for the agenda, if thousands of polls or stocks are written in one second. Empty leaves it as a
      new table, at 4000.
    Type: String
    Default: ''
    AllowedPattern: ^([4-9]\d{3}|[1-9]\d{4,})?$
  LogShards:
    Description: Kinesis shards for buffered ingest, each good for 1,000 records a second. 0 creates no stream.
    Type: Number
    Default: 0
    MinValue: 0
  AdoptedMainTable:
    Description: The name of an existing main table, to use in place of a new one.
    Type: String
    Default: ''
  AdoptedOrdersStream:
    Description: With AdoptedMainTable, the ARN of the existing orders table's stream.
    Type: String
    Default: ''
    AllowedPattern: ^(arn:aws:dynamodb:.+:table/.+/stream/.+)?$
  AdoptedAgendaStream:
    Description: With AdoptedMainTable, the ARN of the existing agenda table's stream.
    Type: String
    Default: ''
    AllowedPattern: ^(arn:aws:dynamodb:.+:table/.+/stream/.+)?$
  TickMemory:
    Description: Megabytes, and so processor time, for tick. Raise it for a faster recount.
    Type: Number
    Default: 512
    MinValue: 256
    MaxValue: 10240
Rules:
  VoteInstancesNeedANetwork:
    RuleCondition:
      Fn::Not:
      - Fn::Equals:
        - Ref: VoteManagedEnvironments
        - '0'
    Assertions:
    - Assert:
        Fn::Not:
        - Fn::Or:
          - Fn::Contains:
            - Ref: ManagedSubnetIds
            - ''
          - Fn::Contains:
            - Ref: ManagedSecurityGroupIds
            - ''
      AssertDescription: Set ManagedSubnetIds and ManagedSecurityGroupIds for VoteManagedEnvironments.
  DecrementInstancesNeedANetwork:
    RuleCondition:
      Fn::Not:
      - Fn::Equals:
        - Ref: DecrementManagedEnvironments
        - '0'
    Assertions:
    - Assert:
        Fn::Not:
        - Fn::Or:
          - Fn::Contains:
            - Ref: ManagedSubnetIds
            - ''
          - Fn::Contains:
            - Ref: ManagedSecurityGroupIds
            - ''
      AssertDescription: Set ManagedSubnetIds and ManagedSecurityGroupIds for DecrementManagedEnvironments.
  CountInstancesNeedANetwork:
    RuleCondition:
      Fn::Not:
      - Fn::Equals:
        - Ref: CountManagedEnvironments
        - '0'
    Assertions:
    - Assert:
        Fn::Not:
        - Fn::Or:
          - Fn::Contains:
            - Ref: ManagedSubnetIds
            - ''
          - Fn::Contains:
            - Ref: ManagedSecurityGroupIds
            - ''
      AssertDescription: Set ManagedSubnetIds and ManagedSecurityGroupIds for CountManagedEnvironments.
  DomainNeedsCertificate:
    RuleCondition:
      Fn::Not:
      - Fn::Equals:
        - Ref: DomainName
        - ''
    Assertions:
    - Assert:
        Fn::Not:
        - Fn::Equals:
          - Ref: CertificateArn
          - ''
      AssertDescription: Set CertificateArn for DomainName.
  TopicsNeedBrokers:
    RuleCondition:
      Fn::Or:
      - Fn::Not:
        - Fn::Equals:
          - Ref: KafkaTopicIn
          - ''
      - Fn::Not:
        - Fn::Equals:
          - Ref: KafkaTopicOut
          - ''
    Assertions:
    - Assert:
        Fn::Not:
        - Fn::Equals:
          - Ref: KafkaBrokers
          - ''
      AssertDescription: A Kafka topic needs KafkaBrokers.
    - Assert:
        Fn::Not:
        - Fn::Equals:
          - Ref: KafkaTopicIn
          - Ref: KafkaTopicOut
      AssertDescription: KafkaTopicIn and KafkaTopicOut must differ.
  KafkaSubnetsNeedAGroup:
    RuleCondition:
      Fn::Not:
      - Fn::Equals:
        - Ref: KafkaSubnetId1
        - ''
    Assertions:
    - Assert:
        Fn::Not:
        - Fn::Equals:
          - Ref: KafkaSecurityGroupId
          - ''
      AssertDescription: KafkaSubnetId1 needs KafkaSecurityGroupId.
  WebhooksAreSigned:
    RuleCondition:
      Fn::Not:
      - Fn::Equals:
        - Ref: WebhookUrl
        - ''
    Assertions:
    - Assert:
        Fn::Not:
        - Fn::Equals:
          - Ref: WebhookSecretArn
          - ''
      AssertDescription: WebhookUrl needs WebhookSecretArn.
  IssuerNeedsAudience:
    RuleCondition:
      Fn::Not:
      - Fn::Equals:
        - Ref: Issuer
        - ''
    Assertions:
    - Assert:
        Fn::Not:
        - Fn::Contains:
          - Ref: Audience
          - ''
      AssertDescription: Set Audience, or the issuer's tokens for every other application would be accepted.
  TablesAreAdoptedTogether:
    Assertions:
    - Assert:
        Fn::Or:
        - Fn::And:
          - Fn::Equals:
            - Ref: AdoptedMainTable
            - ''
          - Fn::Equals:
            - Ref: AdoptedOrdersStream
            - ''
          - Fn::Equals:
            - Ref: AdoptedAgendaStream
            - ''
        - Fn::Not:
          - Fn::Or:
            - Fn::Equals:
              - Ref: AdoptedMainTable
              - ''
            - Fn::Equals:
              - Ref: AdoptedOrdersStream
              - ''
            - Fn::Equals:
              - Ref: AdoptedAgendaStream
              - ''
      AssertDescription: Set all of AdoptedMainTable, AdoptedOrdersStream and AdoptedAgendaStream, or none.
Conditions:
  VoteFollowsProvisioned:
    Fn::Equals:
    - Ref: VoteProvisionedConcurrency
    - ''
  VoteIsNotProvisioned:
    Fn::Or:
    - Fn::Equals:
      - Ref: VoteProvisionedConcurrency
      - '0'
    - Fn::And:
      - Condition: VoteFollowsProvisioned
      - Fn::Equals:
        - Ref: ProvisionedConcurrency
        - '0'
  VoteIsManaged:
    Fn::Not:
    - Fn::Equals:
      - Ref: VoteManagedEnvironments
      - '0'
  HasManaged:
    Fn::Or:
    - Condition: VoteIsManaged
    - Condition: DecrementIsManaged
    - Condition: CountIsManaged
  DecrementFollowsProvisioned:
    Fn::Equals:
    - Ref: DecrementProvisionedConcurrency
    - ''
  DecrementIsNotProvisioned:
    Fn::Or:
    - Fn::Equals:
      - Ref: DecrementProvisionedConcurrency
      - '0'
    - Fn::And:
      - Condition: DecrementFollowsProvisioned
      - Fn::Equals:
        - Ref: ProvisionedConcurrency
        - '0'
  DecrementIsManaged:
    Fn::Not:
    - Fn::Equals:
      - Ref: DecrementManagedEnvironments
      - '0'
  CountFollowsProvisioned:
    Fn::Equals:
    - Ref: CountProvisionedConcurrency
    - ''
  CountIsNotProvisioned:
    Fn::Or:
    - Fn::Equals:
      - Ref: CountProvisionedConcurrency
      - '0'
    - Fn::And:
      - Condition: CountFollowsProvisioned
      - Fn::Equals:
        - Ref: ProvisionedConcurrency
        - '0'
  CountIsManaged:
    Fn::Not:
    - Fn::Equals:
      - Ref: CountManagedEnvironments
      - '0'
  HasSql:
    Fn::Not:
    - Fn::Equals:
      - Ref: SqlSecretArn
      - ''
  HasVpc:
    Fn::Not:
    - Fn::Equals:
      - Fn::Select:
        - 0
        - Ref: SqlSubnetIds
      - ''
  HasDomain:
    Fn::Not:
    - Fn::Equals:
      - Ref: DomainName
      - ''
  HasWebAcl:
    Fn::Not:
    - Fn::Equals:
      - Ref: WebAclArn
      - ''
  SecretIsPinned:
    Fn::Not:
    - Fn::Equals:
      - Ref: OriginSecretVersion
      - ''
  SecretIsRotating:
    Fn::Not:
    - Fn::Equals:
      - Ref: OtherOriginSecretVersion
      - ''
  IsTraced:
    Fn::Equals:
    - Ref: Tracing
    - 'true'
  VoteIsReserved:
    Fn::Not:
    - Fn::Equals:
      - Ref: VoteReservedConcurrency
      - '0'
  DecrementIsReserved:
    Fn::Not:
    - Fn::Equals:
      - Ref: DecrementReservedConcurrency
      - '0'
  CountIsReserved:
    Fn::Not:
    - Fn::Equals:
      - Ref: CountReservedConcurrency
      - '0'
  ReadIsReserved:
    Fn::Not:
    - Fn::Equals:
      - Ref: ReadReservedConcurrency
      - '0'
  AdminIsReserved:
    Fn::Not:
    - Fn::Equals:
      - Ref: AdminReservedConcurrency
      - '0'
  TickIsReserved:
    Fn::Not:
    - Fn::Equals:
      - Ref: TickReservedConcurrency
      - '0'
  IngestIsReserved:
    Fn::Not:
    - Fn::Equals:
      - Ref: IngestReservedConcurrency
      - '0'
  DeliverIsReserved:
    Fn::Not:
    - Fn::Equals:
      - Ref: DeliverReservedConcurrency
      - '0'
  NotifyIsReserved:
    Fn::Not:
    - Fn::Equals:
      - Ref: NotifyReservedConcurrency
      - '0'
  KafkaIsReserved:
    Fn::Not:
    - Fn::Equals:
      - Ref: KafkaReservedConcurrency
      - '0'
  VoteIsThrottled:
    Fn::Not:
    - Fn::Equals:
      - Ref: VoteRouteRate
      - '0'
  DecrementIsThrottled:
    Fn::Not:
    - Fn::Equals:
      - Ref: DecrementRouteRate
      - '0'
  CountIsThrottled:
    Fn::Not:
    - Fn::Equals:
      - Ref: CountRouteRate
      - '0'
  ReadIsThrottled:
    Fn::Not:
    - Fn::Equals:
      - Ref: ReadRouteRate
      - '0'
  AdminIsThrottled:
    Fn::Not:
    - Fn::Equals:
      - Ref: AdminRouteRate
      - '0'
  HasLogOrKafkaIn:
    Fn::Or:
    - Condition: HasLog
    - Condition: HasKafkaIn
  HasKafkaIn:
    Fn::Not:
    - Fn::Equals:
      - Ref: KafkaTopicIn
      - ''
  HasKafkaOut:
    Fn::Not:
    - Fn::Equals:
      - Ref: KafkaTopicOut
      - ''
  HasKafkaSecret:
    Fn::Not:
    - Fn::Equals:
      - Ref: KafkaSecretArn
      - ''
  NotifyNeedsKafkaSecret:
    Fn::And:
    - Condition: HasKafkaOut
    - Condition: HasKafkaSecret
  KafkaNeedsAccess:
    Fn::Or:
    - Condition: HasKafkaSecret
    - Condition: HasKafkaSubnet1
  HasKafkaSubnet1:
    Fn::Not:
    - Fn::Equals:
      - Ref: KafkaSubnetId1
      - ''
  HasKafkaSubnet2:
    Fn::Not:
    - Fn::Equals:
      - Ref: KafkaSubnetId2
      - ''
  HasKafkaSubnet3:
    Fn::Not:
    - Fn::Equals:
      - Ref: KafkaSubnetId3
      - ''
  HasAlarmEmail:
    Fn::Not:
    - Fn::Equals:
      - Ref: AlarmEmail
      - ''
  HasBudget:
    Fn::Not:
    - Fn::Equals:
      - Ref: MonthlyBudget
      - '0'
  HasWebhook:
    Fn::Not:
    - Fn::Equals:
      - Ref: WebhookUrl
      - ''
  HasEventBus:
    Fn::Not:
    - Fn::Equals:
      - Ref: EventBusArn
      - ''
  Notifies:
    Fn::Or:
    - Condition: HasWebhook
    - Condition: HasEventBus
    - Condition: HasKafkaOut
  NotifyHasVpc:
    Fn::Not:
    - Fn::Equals:
      - Fn::Select:
        - 0
        - Ref: NotifySubnetIds
      - ''
  HasPush:
    Fn::Equals:
    - Ref: LivePush
    - 'true'
  UsesCognito:
    Fn::Equals:
    - Ref: Issuer
    - ''
  HasKey:
    Fn::Not:
    - Fn::Equals:
      - Ref: KmsKeyArn
      - ''
  HasBoundary:
    Fn::Not:
    - Fn::Equals:
      - Ref: PermissionsBoundary
      - ''
  IsProtected:
    Fn::Equals:
    - Ref: DeletionProtection
    - 'true'
  OwnsTables:
    Fn::Equals:
    - Ref: AdoptedMainTable
    - ''
  OrdersFollowPeak:
    Fn::Equals:
    - Ref: OrdersWriteUnits
    - ''
  WarmsAgenda:
    Fn::Not:
    - Fn::Equals:
      - Ref: AgendaWriteUnits
      - ''
  HasLog:
    Fn::Not:
    - Fn::Equals:
      - Ref: LogShards
      - '0'
  HasConsumers:
    Fn::Or:
    - Condition: HasLog
    - Condition: HasSql
    - Condition: Notifies
Resources:
  CapacityProvider:
    Type: AWS::Lambda::CapacityProvider
    Condition: HasManaged
    Properties:
      VpcConfig:
        SubnetIds:
          Ref: ManagedSubnetIds
        SecurityGroupIds:
          Ref: ManagedSecurityGroupIds
      PermissionsConfig:
        CapacityProviderOperatorRoleArn:
          Fn::GetAtt:
          - CapacityProviderRole
          - Arn
      InstanceRequirements:
        Architectures:
        - Ref: Architecture
      CapacityProviderScalingConfig:
        MaxVCpuCount: 15000
  CapacityProviderRole:
    Type: AWS::IAM::Role
    Condition: HasManaged
    Properties:
      PermissionsBoundary:
        Fn::If:
        - HasBoundary
        - Ref: PermissionsBoundary
        - Ref: AWS::NoValue
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
        - Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
          Action: sts:AssumeRole
      ManagedPolicyArns:
      - Fn::Sub: arn:${AWS::Partition}:iam::aws:policy/AWSLambdaManagedEC2ResourceOperator
  VoteVersion:
    Type: AWS::Lambda::Version
    Properties:
      FunctionName:
        Ref: VoteFunction
      Description:
        Fn::Join:
        - ' '
        - - packaged
          - Ref: Release
          - Ref: Architecture
          - Fn::If:
            - IsTraced
            - traced
            - '-'
          - Fn::If:
            - HasLog
            - log
            - '-'
          - Ref: SubjectClaim
          - Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          - Ref: DeviceClaim
          - Fn::Select:
            - 0
            - Fn::Split:
              - '-'
              - Fn::Sub: ${OriginSecretVersion}-
          - Fn::Select:
            - 0
            - Fn::Split:
              - '-'
              - Fn::Sub: ${OtherOriginSecretVersion}-
          - Ref: AdoptedMainTable
          - Fn::Select:
            - 3
            - Fn::Split:
              - /
              - Fn::Sub: ${AdoptedOrdersStream}///-
          - Fn::Select:
            - 3
            - Fn::Split:
              - /
              - Fn::Sub: ${AdoptedAgendaStream}///-
  VoteFunctionAliaslive:
    Type: AWS::Lambda::Alias
    Properties:
      Name: live
      FunctionName:
        Ref: VoteFunction
      FunctionVersion:
        Fn::GetAtt:
        - VoteVersion
        - Version
      ProvisionedConcurrencyConfig:
        Fn::If:
        - VoteIsNotProvisioned
        - Ref: AWS::NoValue
        - ProvisionedConcurrentExecutions:
            Fn::If:
            - VoteFollowsProvisioned
            - Ref: ProvisionedConcurrency
            - Ref: VoteProvisionedConcurrency
  VoteManagedFunction:
    Type: AWS::Lambda::Function
    Condition: VoteIsManaged
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize: 2048
      Timeout: 29
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Code: ../target/lambda/vote/bootstrap.zip
      Role:
        Fn::GetAtt:
        - VoteRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: VoteLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
          THRONG_ORIGIN_SECRET:
            Fn::If:
            - SecretIsPinned
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OriginSecretVersion}}}'
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}}}'
          THRONG_OTHER_ORIGIN_SECRET:
            Fn::If:
            - SecretIsRotating
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OtherOriginSecretVersion}}}'
            - ''
          THRONG_SUBJECT_CLAIM:
            Ref: SubjectClaim
          THRONG_SCOPE_CLAIM:
            Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          THRONG_DEVICE_CLAIM:
            Ref: DeviceClaim
          RELEASE:
            Fn::Join:
            - ' '
            - - packaged
              - Ref: Release
              - Ref: Architecture
              - Fn::If:
                - IsTraced
                - traced
                - '-'
              - Fn::If:
                - HasLog
                - log
                - '-'
              - Ref: SubjectClaim
              - Fn::If:
                - UsesCognito
                - scope,cognito:groups
                - Ref: ScopeClaim
              - Ref: DeviceClaim
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OriginSecretVersion}-
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OtherOriginSecretVersion}-
              - Ref: AdoptedMainTable
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedOrdersStream}///-
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedAgendaStream}///-
      Description: Casts ballots
      PublishToLatestPublished: false
      CapacityProviderConfig:
        LambdaManagedInstancesCapacityProviderConfig:
          CapacityProviderArn:
            Fn::GetAtt:
            - CapacityProvider
            - Arn
          ExecutionEnvironmentMemoryGiBPerVCpu: 2
          PerExecutionEnvironmentMaxConcurrency: 64
  VoteManagedVersion:
    Type: AWS::Lambda::Version
    Condition: VoteIsManaged
    Properties:
      FunctionName:
        Ref: VoteManagedFunction
      Description:
        Fn::Join:
        - ' '
        - - packaged
          - Ref: Release
          - Ref: Architecture
          - Fn::If:
            - IsTraced
            - traced
            - '-'
          - Fn::If:
            - HasLog
            - log
            - '-'
          - Ref: SubjectClaim
          - Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          - Ref: DeviceClaim
          - Fn::Select:
            - 0
            - Fn::Split:
              - '-'
              - Fn::Sub: ${OriginSecretVersion}-
          - Fn::Select:
            - 0
            - Fn::Split:
              - '-'
              - Fn::Sub: ${OtherOriginSecretVersion}-
          - Ref: AdoptedMainTable
          - Fn::Select:
            - 3
            - Fn::Split:
              - /
              - Fn::Sub: ${AdoptedOrdersStream}///-
          - Fn::Select:
            - 3
            - Fn::Split:
              - /
              - Fn::Sub: ${AdoptedAgendaStream}///-
      FunctionScalingConfig:
        MinExecutionEnvironments:
          Ref: VoteManagedEnvironments
        MaxExecutionEnvironments: 15000
  VoteManagedAlias:
    Type: AWS::Lambda::Alias
    Condition: VoteIsManaged
    Properties:
      Name: live
      FunctionName:
        Ref: VoteManagedFunction
      FunctionVersion:
        Fn::GetAtt:
        - VoteManagedVersion
        - Version
  VoteThrottlesAlarm:
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Fn::If:
          - VoteIsManaged
          - Ref: VoteManagedFunction
          - Ref: VoteFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: Lambda refused to run vote. It, or the account, is short of concurrency.
      MetricName: Throttles
    Type: AWS::CloudWatch::Alarm
  VoteErrorsAlarm:
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Fn::If:
          - VoteIsManaged
          - Ref: VoteManagedFunction
          - Ref: VoteFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A run of vote crashed, failed or timed out. Its log names the cause.
      MetricName: Errors
    Type: AWS::CloudWatch::Alarm
  DecrementVersion:
    Type: AWS::Lambda::Version
    Properties:
      FunctionName:
        Ref: DecrementFunction
      Description:
        Fn::Join:
        - ' '
        - - packaged
          - Ref: Release
          - Ref: Architecture
          - Fn::If:
            - IsTraced
            - traced
            - '-'
          - Fn::If:
            - HasLog
            - log
            - '-'
          - Ref: SubjectClaim
          - Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          - Ref: DeviceClaim
          - Fn::Select:
            - 0
            - Fn::Split:
              - '-'
              - Fn::Sub: ${OriginSecretVersion}-
          - Fn::Select:
            - 0
            - Fn::Split:
              - '-'
              - Fn::Sub: ${OtherOriginSecretVersion}-
          - Ref: AdoptedMainTable
          - Fn::Select:
            - 3
            - Fn::Split:
              - /
              - Fn::Sub: ${AdoptedOrdersStream}///-
          - Fn::Select:
            - 3
            - Fn::Split:
              - /
              - Fn::Sub: ${AdoptedAgendaStream}///-
  DecrementFunctionAliaslive:
    Type: AWS::Lambda::Alias
    Properties:
      Name: live
      FunctionName:
        Ref: DecrementFunction
      FunctionVersion:
        Fn::GetAtt:
        - DecrementVersion
        - Version
      ProvisionedConcurrencyConfig:
        Fn::If:
        - DecrementIsNotProvisioned
        - Ref: AWS::NoValue
        - ProvisionedConcurrentExecutions:
            Fn::If:
            - DecrementFollowsProvisioned
            - Ref: ProvisionedConcurrency
            - Ref: DecrementProvisionedConcurrency
  DecrementManagedFunction:
    Type: AWS::Lambda::Function
    Condition: DecrementIsManaged
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize: 2048
      Timeout: 29
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Code: ../target/lambda/decrement/bootstrap.zip
      Role:
        Fn::GetAtt:
        - DecrementRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: DecrementLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
          THRONG_ORIGIN_SECRET:
            Fn::If:
            - SecretIsPinned
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OriginSecretVersion}}}'
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}}}'
          THRONG_OTHER_ORIGIN_SECRET:
            Fn::If:
            - SecretIsRotating
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OtherOriginSecretVersion}}}'
            - ''
          THRONG_SUBJECT_CLAIM:
            Ref: SubjectClaim
          THRONG_SCOPE_CLAIM:
            Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          THRONG_DEVICE_CLAIM:
            Ref: DeviceClaim
          RELEASE:
            Fn::Join:
            - ' '
            - - packaged
              - Ref: Release
              - Ref: Architecture
              - Fn::If:
                - IsTraced
                - traced
                - '-'
              - Fn::If:
                - HasLog
                - log
                - '-'
              - Ref: SubjectClaim
              - Fn::If:
                - UsesCognito
                - scope,cognito:groups
                - Ref: ScopeClaim
              - Ref: DeviceClaim
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OriginSecretVersion}-
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OtherOriginSecretVersion}-
              - Ref: AdoptedMainTable
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedOrdersStream}///-
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedAgendaStream}///-
      Description: Takes units and handles orders
      PublishToLatestPublished: false
      CapacityProviderConfig:
        LambdaManagedInstancesCapacityProviderConfig:
          CapacityProviderArn:
            Fn::GetAtt:
            - CapacityProvider
            - Arn
          ExecutionEnvironmentMemoryGiBPerVCpu: 2
          PerExecutionEnvironmentMaxConcurrency: 64
  DecrementManagedVersion:
    Type: AWS::Lambda::Version
    Condition: DecrementIsManaged
    Properties:
      FunctionName:
        Ref: DecrementManagedFunction
      Description:
        Fn::Join:
        - ' '
        - - packaged
          - Ref: Release
          - Ref: Architecture
          - Fn::If:
            - IsTraced
            - traced
            - '-'
          - Fn::If:
            - HasLog
            - log
            - '-'
          - Ref: SubjectClaim
          - Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          - Ref: DeviceClaim
          - Fn::Select:
            - 0
            - Fn::Split:
              - '-'
              - Fn::Sub: ${OriginSecretVersion}-
          - Fn::Select:
            - 0
            - Fn::Split:
              - '-'
              - Fn::Sub: ${OtherOriginSecretVersion}-
          - Ref: AdoptedMainTable
          - Fn::Select:
            - 3
            - Fn::Split:
              - /
              - Fn::Sub: ${AdoptedOrdersStream}///-
          - Fn::Select:
            - 3
            - Fn::Split:
              - /
              - Fn::Sub: ${AdoptedAgendaStream}///-
      FunctionScalingConfig:
        MinExecutionEnvironments:
          Ref: DecrementManagedEnvironments
        MaxExecutionEnvironments: 15000
  DecrementManagedAlias:
    Type: AWS::Lambda::Alias
    Condition: DecrementIsManaged
    Properties:
      Name: live
      FunctionName:
        Ref: DecrementManagedFunction
      FunctionVersion:
        Fn::GetAtt:
        - DecrementManagedVersion
        - Version
  DecrementThrottlesAlarm:
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Fn::If:
          - DecrementIsManaged
          - Ref: DecrementManagedFunction
          - Ref: DecrementFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: Lambda refused to run decrement. It, or the account, is short of concurrency.
      MetricName: Throttles
    Type: AWS::CloudWatch::Alarm
  DecrementErrorsAlarm:
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Fn::If:
          - DecrementIsManaged
          - Ref: DecrementManagedFunction
          - Ref: DecrementFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A run of decrement crashed, failed or timed out. Its log names the cause.
      MetricName: Errors
    Type: AWS::CloudWatch::Alarm
  CountVersion:
    Type: AWS::Lambda::Version
    Properties:
      FunctionName:
        Ref: CountFunction
      Description:
        Fn::Join:
        - ' '
        - - packaged
          - Ref: Release
          - Ref: Architecture
          - Fn::If:
            - IsTraced
            - traced
            - '-'
          - Fn::If:
            - HasLog
            - log
            - '-'
          - Ref: SubjectClaim
          - Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          - Ref: DeviceClaim
          - Fn::Select:
            - 0
            - Fn::Split:
              - '-'
              - Fn::Sub: ${OriginSecretVersion}-
          - Fn::Select:
            - 0
            - Fn::Split:
              - '-'
              - Fn::Sub: ${OtherOriginSecretVersion}-
          - Ref: AdoptedMainTable
          - Fn::Select:
            - 3
            - Fn::Split:
              - /
              - Fn::Sub: ${AdoptedOrdersStream}///-
          - Fn::Select:
            - 3
            - Fn::Split:
              - /
              - Fn::Sub: ${AdoptedAgendaStream}///-
  CountFunctionAliaslive:
    Type: AWS::Lambda::Alias
    Properties:
      Name: live
      FunctionName:
        Ref: CountFunction
      FunctionVersion:
        Fn::GetAtt:
        - CountVersion
        - Version
      ProvisionedConcurrencyConfig:
        Fn::If:
        - CountIsNotProvisioned
        - Ref: AWS::NoValue
        - ProvisionedConcurrentExecutions:
            Fn::If:
            - CountFollowsProvisioned
            - Ref: ProvisionedConcurrency
            - Ref: CountProvisionedConcurrency
  CountManagedFunction:
    Type: AWS::Lambda::Function
    Condition: CountIsManaged
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize: 2048
      Timeout: 29
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Code: ../target/lambda/count/bootstrap.zip
      Role:
        Fn::GetAtt:
        - CountRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: CountLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
          THRONG_ORIGIN_SECRET:
            Fn::If:
            - SecretIsPinned
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OriginSecretVersion}}}'
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}}}'
          THRONG_OTHER_ORIGIN_SECRET:
            Fn::If:
            - SecretIsRotating
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OtherOriginSecretVersion}}}'
            - ''
          THRONG_SUBJECT_CLAIM:
            Ref: SubjectClaim
          THRONG_SCOPE_CLAIM:
            Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          THRONG_DEVICE_CLAIM:
            Ref: DeviceClaim
          RELEASE:
            Fn::Join:
            - ' '
            - - packaged
              - Ref: Release
              - Ref: Architecture
              - Fn::If:
                - IsTraced
                - traced
                - '-'
              - Fn::If:
                - HasLog
                - log
                - '-'
              - Ref: SubjectClaim
              - Fn::If:
                - UsesCognito
                - scope,cognito:groups
                - Ref: ScopeClaim
              - Ref: DeviceClaim
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OriginSecretVersion}-
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OtherOriginSecretVersion}-
              - Ref: AdoptedMainTable
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedOrdersStream}///-
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedAgendaStream}///-
      Description: Adds to counters and records likes
      PublishToLatestPublished: false
      CapacityProviderConfig:
        LambdaManagedInstancesCapacityProviderConfig:
          CapacityProviderArn:
            Fn::GetAtt:
            - CapacityProvider
            - Arn
          ExecutionEnvironmentMemoryGiBPerVCpu: 2
          PerExecutionEnvironmentMaxConcurrency: 64
  CountManagedVersion:
    Type: AWS::Lambda::Version
    Condition: CountIsManaged
    Properties:
      FunctionName:
        Ref: CountManagedFunction
      Description:
        Fn::Join:
        - ' '
        - - packaged
          - Ref: Release
          - Ref: Architecture
          - Fn::If:
            - IsTraced
            - traced
            - '-'
          - Fn::If:
            - HasLog
            - log
            - '-'
          - Ref: SubjectClaim
          - Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          - Ref: DeviceClaim
          - Fn::Select:
            - 0
            - Fn::Split:
              - '-'
              - Fn::Sub: ${OriginSecretVersion}-
          - Fn::Select:
            - 0
            - Fn::Split:
              - '-'
              - Fn::Sub: ${OtherOriginSecretVersion}-
          - Ref: AdoptedMainTable
          - Fn::Select:
            - 3
            - Fn::Split:
              - /
              - Fn::Sub: ${AdoptedOrdersStream}///-
          - Fn::Select:
            - 3
            - Fn::Split:
              - /
              - Fn::Sub: ${AdoptedAgendaStream}///-
      FunctionScalingConfig:
        MinExecutionEnvironments:
          Ref: CountManagedEnvironments
        MaxExecutionEnvironments: 15000
  CountManagedAlias:
    Type: AWS::Lambda::Alias
    Condition: CountIsManaged
    Properties:
      Name: live
      FunctionName:
        Ref: CountManagedFunction
      FunctionVersion:
        Fn::GetAtt:
        - CountManagedVersion
        - Version
  CountThrottlesAlarm:
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Fn::If:
          - CountIsManaged
          - Ref: CountManagedFunction
          - Ref: CountFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: Lambda refused to run count. It, or the account, is short of concurrency.
      MetricName: Throttles
    Type: AWS::CloudWatch::Alarm
  CountErrorsAlarm:
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Fn::If:
          - CountIsManaged
          - Ref: CountManagedFunction
          - Ref: CountFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A run of count crashed, failed or timed out. Its log names the cause.
      MetricName: Errors
    Type: AWS::CloudWatch::Alarm
  ConsoleClient:
    Type: AWS::Cognito::UserPoolClient
    Condition: UsesCognito
    Properties:
      UserPoolId:
        Ref: UserPool
      SupportedIdentityProviders:
      - COGNITO
      ExplicitAuthFlows:
      - ALLOW_USER_SRP_AUTH
      - ALLOW_REFRESH_TOKEN_AUTH
      PreventUserExistenceErrors: ENABLED
      AllowedOAuthFlowsUserPoolClient: true
      AllowedOAuthFlows:
      - code
      AllowedOAuthScopes:
      - openid
      - profile
      CallbackURLs:
      - Fn::Join:
        - ''
        - - Fn::If:
            - HasDomain
            - Fn::Sub: https://${DomainName}
            - Fn::Sub: https://${Distribution.DomainName}
          - /console
      LogoutURLs:
      - Fn::Join:
        - ''
        - - Fn::If:
            - HasDomain
            - Fn::Sub: https://${DomainName}
            - Fn::Sub: https://${Distribution.DomainName}
          - /console
      AccessTokenValidity: 15
      IdTokenValidity: 15
      RefreshTokenValidity: 24
      TokenValidityUnits:
        AccessToken: minutes
        IdToken: minutes
        RefreshToken: hours
  ConsoleCachePolicy:
    Type: AWS::CloudFront::CachePolicy
    Properties:
      CachePolicyConfig:
        Name:
          Fn::Sub: throng-${Api}-console
        MinTTL: 0
        DefaultTTL: 0
        MaxTTL: 60
        ParametersInCacheKeyAndForwardedToOrigin:
          EnableAcceptEncodingGzip: true
          EnableAcceptEncodingBrotli: true
          HeadersConfig:
            HeaderBehavior: none
          QueryStringsConfig:
            QueryStringBehavior: none
          CookiesConfig:
            CookieBehavior: none
  Distribution:
    Properties:
      DistributionConfig:
        CacheBehaviors:
        - PathPattern: /console*
          TargetOriginId: api
          ViewerProtocolPolicy: redirect-to-https
          CachePolicyId:
            Ref: ConsoleCachePolicy
          Compress: true
        Comment:
          Ref: AWS::StackName
        Enabled: true
        HttpVersion: http2and3
        WebACLId:
          Fn::If:
          - HasWebAcl
          - Ref: WebAclArn
          - Ref: AWS::NoValue
        Aliases:
          Fn::If:
          - HasDomain
          - - Ref: DomainName
          - Ref: AWS::NoValue
        ViewerCertificate:
          Fn::If:
          - HasDomain
          - AcmCertificateArn:
              Ref: CertificateArn
            SslSupportMethod: sni-only
            MinimumProtocolVersion: TLSv1.2_2021
          - CloudFrontDefaultCertificate: true
        Origins:
        - Id: api
          DomainName:
            Fn::Sub: ${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
          CustomOriginConfig:
            OriginProtocolPolicy: https-only
            OriginSSLProtocols:
            - TLSv1.2
          OriginCustomHeaders:
          - HeaderName: throng-origin-secret
            HeaderValue:
              Fn::If:
              - SecretIsPinned
              - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OriginSecretVersion}}}'
              - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}}}'
        DefaultCacheBehavior:
          TargetOriginId: api
          ViewerProtocolPolicy: https-only
          AllowedMethods:
          - GET
          - HEAD
          - OPTIONS
          - PUT
          - PATCH
          - POST
          - DELETE
          CachePolicyId:
            Ref: CachePolicy
          OriginRequestPolicyId: b689b0a8-53d0-40ab-baf2-68738e2966ac
          FunctionAssociations:
          - EventType: viewer-request
            FunctionARN:
              Fn::GetAtt:
              - EdgeFunction
              - FunctionARN
        CustomErrorResponses:
        - ErrorCode: 404
          ErrorCachingMinTTL: 1
        - ErrorCode: 500
          ErrorCachingMinTTL: 0
        - ErrorCode: 502
          ErrorCachingMinTTL: 0
        - ErrorCode: 503
          ErrorCachingMinTTL: 0
        - ErrorCode: 504
          ErrorCachingMinTTL: 0
    Type: AWS::CloudFront::Distribution
  DeliverFunction:
    Condition: HasSql
    Type: AWS::Lambda::Function
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize: 256
      Timeout: 120
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Description: Delivers orders to the SQL database
      VpcConfig:
        Fn::If:
        - HasVpc
        - SubnetIds:
            Ref: SqlSubnetIds
          SecurityGroupIds:
            Ref: SqlSecurityGroupIds
        - Ref: AWS::NoValue
      Code: ../target/lambda/deliver/bootstrap.zip
      Role:
        Fn::GetAtt:
        - DeliverRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: DeliverLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_SQL_SECRET_ARN:
            Ref: SqlSecretArn
          THRONG_SQL_RATE:
            Ref: SqlRate
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
      ReservedConcurrentExecutions:
        Fn::If:
        - DeliverIsReserved
        - Ref: DeliverReservedConcurrency
        - Ref: AWS::NoValue
  DeliverLogs:
    Condition: HasSql
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays:
        Ref: LogRetentionDays
      KmsKeyId:
        Fn::If:
        - HasKey
        - Ref: KmsKeyArn
        - Ref: AWS::NoValue
      LogGroupName:
        Fn::Sub: /throng/${AWS::StackName}/deliver
  DeliverThrottlesAlarm:
    Condition: HasSql
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: DeliverFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: Lambda refused to run deliver. It, or the account, is short of concurrency.
      MetricName: Throttles
  DeliverErrorsAlarm:
    Condition: HasSql
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: DeliverFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A run of deliver crashed, failed or timed out. Its log names the cause.
      MetricName: Errors
  DeliverRole:
    Condition: HasSql
    Properties:
      PermissionsBoundary:
        Fn::If:
        - HasBoundary
        - Ref: PermissionsBoundary
        - Ref: AWS::NoValue
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
        - Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
          Action: sts:AssumeRole
      ManagedPolicyArns:
        Fn::If:
        - HasVpc
        - - Fn::Sub: arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaENIManagementAccess
        - Ref: AWS::NoValue
      Policies:
      - PolicyName: deliver
        PolicyDocument:
          Version: '2012-10-17'
          Statement:
          - Effect: Allow
            Action:
            - dynamodb:GetItem
            - dynamodb:PutItem
            - dynamodb:UpdateItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - MainTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: MainTable
                    - Ref: AdoptedMainTable
          - Effect: Allow
            Action:
            - dynamodb:DescribeStream
            - dynamodb:GetRecords
            - dynamodb:GetShardIterator
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - OrdersTable
                - StreamArn
              - Ref: AdoptedOrdersStream
          - Effect: Allow
            Action: dynamodb:ListStreams
            Resource: '*'
          - Effect: Allow
            Action: secretsmanager:GetSecretValue
            Resource:
              Ref: SqlSecretArn
          - Effect: Allow
            Action: kms:Decrypt
            Resource:
              Fn::Sub: arn:${AWS::Partition}:kms:${AWS::Region}:*:key/*
            Condition:
              StringEquals:
                kms:ViaService:
                  Fn::Sub: secretsmanager.${AWS::Region}.amazonaws.com
                kms:EncryptionContext:SecretARN:
                  Ref: SqlSecretArn
          - Fn::If:
            - HasVpc
            - Effect: Allow
              Action: ec2:DescribeSubnets
              Resource: '*'
            - Ref: AWS::NoValue
          - Effect: Allow
            Action:
            - s3:ListBucket
            - s3:PutObject
            Resource:
            - Fn::GetAtt:
              - FailedBatches
              - Arn
            - Fn::Sub: ${FailedBatches.Arn}/*
          - Effect: Allow
            Action:
            - logs:CreateLogStream
            - logs:PutLogEvents
            Resource:
              Fn::GetAtt:
              - DeliverLogs
              - Arn
          - Fn::If:
            - IsTraced
            - Effect: Allow
              Action:
              - xray:PutTraceSegments
              - xray:PutTelemetryRecords
              Resource: '*'
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKey
            - Effect: Allow
              Action:
              - kms:Decrypt
              - kms:GenerateDataKey
              Resource:
                Ref: KmsKeyArn
              Condition:
                StringEquals:
                  kms:ViaService:
                  - Fn::Sub: dynamodb.${AWS::Region}.amazonaws.com
                  - Fn::Sub: kinesis.${AWS::Region}.amazonaws.com
                  - Fn::Sub: logs.${AWS::Region}.amazonaws.com
                  - Fn::Sub: s3.${AWS::Region}.amazonaws.com
            - Ref: AWS::NoValue
    Type: AWS::IAM::Role
  DeliverOnOrders:
    Type: AWS::Lambda::EventSourceMapping
    Condition: HasSql
    Properties:
      EventSourceArn:
        Fn::If:
        - OwnsTables
        - Fn::GetAtt:
          - OrdersTable
          - StreamArn
        - Ref: AdoptedOrdersStream
      StartingPosition: TRIM_HORIZON
      BatchSize: 1000
      MaximumBatchingWindowInSeconds: 1
      FunctionResponseTypes:
      - ReportBatchItemFailures
      MaximumRecordAgeInSeconds: 82800
      DestinationConfig:
        OnFailure:
          Destination:
            Fn::GetAtt:
            - FailedBatches
            - Arn
      FunctionName:
        Ref: DeliverFunction
  SqlLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasSql
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: DeliverFunction
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 900000
      TreatMissingData: notBreaching
      AlarmDescription: Orders reach the SQL database over 15 minutes late. It is down, or SqlRate is too low.
      MetricName: IteratorAge
  FailedDeliveriesAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasSql
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: Throng
      Dimensions:
      - Name: Stack
        Value:
          Ref: AWS::StackName
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: The SQL database refused an order, which was set aside.
      MetricName: FailedDeliveries
  OriginSecret:
    Type: AWS::SecretsManager::Secret
    Properties:
      Description: Proves to Throng's functions that a request came through CloudFront
      GenerateSecretString:
        PasswordLength: 48
        ExcludePunctuation: true
  EdgeFunction:
    Type: AWS::CloudFront::Function
    Properties:
      Name:
        Fn::Sub: throng-${Api}
      AutoPublish: true
      FunctionConfig:
        Runtime: cloudfront-js-2.0
        Comment: Answers preflights, names the viewer and routes reads that carry a token
      FunctionCode:
        Fn::Sub:
        - "const ORIGINS = \"${Origins}\".toLowerCase().split(\",\");\nconst PUBLIC_READ = /^(${PublicPaths})$/;\n\nfunction\
          \ isAllowed(origin) {\n  return ORIGINS.some((allowed) => {\n    const ends = allowed.trim().split(\"*\");\n   \
          \ return ends.length === 1 ? origin === ends[0] : origin.startsWith(ends[0]) && origin.endsWith(ends[1]);\n  });\n\
          }\n\n// A browser on another origin asks before it votes, which would double the gateway's load.\nfunction preflight(origin)\
          \ {\n  const headers = { vary: { value: \"Origin\" } };\n  if (origin && isAllowed(origin.value.toLowerCase()))\
          \ {\n    headers[\"access-control-allow-origin\"] = { value: origin.value };\n    headers[\"access-control-allow-methods\"\
          ] = { value: \"${Methods}\" };\n    headers[\"access-control-allow-headers\"] = { value: \"${Headers}\" };\n   \
          \ headers[\"access-control-max-age\"] = { value: \"7200\" };\n  }\n  return { statusCode: 204, statusDescription:\
          \ \"No Content\", headers: headers };\n}\n\nfunction handler(event) {\n  const request = event.request;\n  if (request.method\
          \ === \"OPTIONS\") {\n    return preflight(request.headers.origin);\n  }\n  request.headers[\"throng-viewer\"] =\
          \ { value: event.viewer.ip };\n  if (request.method === \"GET\" && request.headers.authorization && PUBLIC_READ.test(request.uri))\
          \ {\n    request.uri = \"/token\" + request.uri;\n  }\n  return request;\n}\n"
        - Origins:
            Fn::Join:
            - ','
            - Ref: AllowedOrigins
          Methods:
            Fn::Join:
            - ','
            - - GET
              - POST
              - PUT
              - PATCH
              - DELETE
          Headers:
            Fn::Join:
            - ','
            - - authorization
              - content-type
              - idempotency-key
              - if-none-match
              - throng-device
          PublicPaths: \/v1\/polls\/[^\/]+|\/v1\/stocks\/[^\/]+|\/v1\/stocks\/[^\/]+\/seats|\/v1\/stocks\/[^\/]+\/draw|\/v1\/counters\/[^\/]+|\/v1\/counters|\/v1\/live\/[^\/]+\/[^\/]+
  CachePolicy:
    Type: AWS::CloudFront::CachePolicy
    Properties:
      CachePolicyConfig:
        Name:
          Fn::Sub: throng-${Api}
        MinTTL: 0
        DefaultTTL: 0
        MaxTTL: 1
        ParametersInCacheKeyAndForwardedToOrigin:
          EnableAcceptEncodingGzip: false
          HeadersConfig:
            HeaderBehavior: whitelist
            Headers:
            - Authorization
            - Origin
          QueryStringsConfig:
            QueryStringBehavior: all
          CookiesConfig:
            CookieBehavior: none
  VoteFunction:
    Type: AWS::Lambda::Function
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize: 256
      Timeout: 29
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Code: ../target/lambda/vote/bootstrap.zip
      Role:
        Fn::GetAtt:
        - VoteRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: VoteLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
          THRONG_ORIGIN_SECRET:
            Fn::If:
            - SecretIsPinned
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OriginSecretVersion}}}'
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}}}'
          THRONG_OTHER_ORIGIN_SECRET:
            Fn::If:
            - SecretIsRotating
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OtherOriginSecretVersion}}}'
            - ''
          THRONG_SUBJECT_CLAIM:
            Ref: SubjectClaim
          THRONG_SCOPE_CLAIM:
            Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          THRONG_DEVICE_CLAIM:
            Ref: DeviceClaim
          RELEASE:
            Fn::Join:
            - ' '
            - - packaged
              - Ref: Release
              - Ref: Architecture
              - Fn::If:
                - IsTraced
                - traced
                - '-'
              - Fn::If:
                - HasLog
                - log
                - '-'
              - Ref: SubjectClaim
              - Fn::If:
                - UsesCognito
                - scope,cognito:groups
                - Ref: ScopeClaim
              - Ref: DeviceClaim
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OriginSecretVersion}-
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OtherOriginSecretVersion}-
              - Ref: AdoptedMainTable
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedOrdersStream}///-
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedAgendaStream}///-
      Description: Casts ballots
      ReservedConcurrentExecutions:
        Fn::If:
        - VoteIsReserved
        - Ref: VoteReservedConcurrency
        - Ref: AWS::NoValue
  VoteLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays:
        Ref: LogRetentionDays
      KmsKeyId:
        Fn::If:
        - HasKey
        - Ref: KmsKeyArn
        - Ref: AWS::NoValue
      LogGroupName:
        Fn::Sub: /throng/${AWS::StackName}/vote
  VoteRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary:
        Fn::If:
        - HasBoundary
        - Ref: PermissionsBoundary
        - Ref: AWS::NoValue
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
        - Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
          Action: sts:AssumeRole
      Policies:
      - PolicyName: vote
        PolicyDocument:
          Version: '2012-10-17'
          Statement:
          - Effect: Allow
            Action:
            - logs:CreateLogStream
            - logs:PutLogEvents
            Resource:
              Fn::GetAtt:
              - VoteLogs
              - Arn
          - Fn::If:
            - IsTraced
            - Effect: Allow
              Action:
              - xray:PutTraceSegments
              - xray:PutTelemetryRecords
              Resource: '*'
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKey
            - Effect: Allow
              Action:
              - kms:Decrypt
              - kms:GenerateDataKey
              Resource:
                Ref: KmsKeyArn
              Condition:
                StringEquals:
                  kms:ViaService:
                  - Fn::Sub: dynamodb.${AWS::Region}.amazonaws.com
                  - Fn::Sub: kinesis.${AWS::Region}.amazonaws.com
                  - Fn::Sub: logs.${AWS::Region}.amazonaws.com
                  - Fn::Sub: s3.${AWS::Region}.amazonaws.com
            - Ref: AWS::NoValue
          - Effect: Allow
            Action:
            - dynamodb:GetItem
            - dynamodb:Query
            - dynamodb:PutItem
            - dynamodb:UpdateItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - MainTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: MainTable
                    - Ref: AdoptedMainTable
          - Effect: Allow
            Action: dynamodb:PutItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - AgendaTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: AgendaTable
                    - Fn::Select:
                      - 1
                      - Fn::Split:
                        - /
                        - Fn::Sub: ${AdoptedAgendaStream}/
          - Fn::If:
            - HasLog
            - Effect: Allow
              Action: kinesis:PutRecords
              Resource:
                Fn::GetAtt:
                - Log
                - Arn
            - Ref: AWS::NoValue
  DecrementFunction:
    Type: AWS::Lambda::Function
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize: 256
      Timeout: 29
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Code: ../target/lambda/decrement/bootstrap.zip
      Role:
        Fn::GetAtt:
        - DecrementRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: DecrementLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
          THRONG_ORIGIN_SECRET:
            Fn::If:
            - SecretIsPinned
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OriginSecretVersion}}}'
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}}}'
          THRONG_OTHER_ORIGIN_SECRET:
            Fn::If:
            - SecretIsRotating
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OtherOriginSecretVersion}}}'
            - ''
          THRONG_SUBJECT_CLAIM:
            Ref: SubjectClaim
          THRONG_SCOPE_CLAIM:
            Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          THRONG_DEVICE_CLAIM:
            Ref: DeviceClaim
          RELEASE:
            Fn::Join:
            - ' '
            - - packaged
              - Ref: Release
              - Ref: Architecture
              - Fn::If:
                - IsTraced
                - traced
                - '-'
              - Fn::If:
                - HasLog
                - log
                - '-'
              - Ref: SubjectClaim
              - Fn::If:
                - UsesCognito
                - scope,cognito:groups
                - Ref: ScopeClaim
              - Ref: DeviceClaim
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OriginSecretVersion}-
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OtherOriginSecretVersion}-
              - Ref: AdoptedMainTable
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedOrdersStream}///-
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedAgendaStream}///-
      Description: Takes units and handles orders
      ReservedConcurrentExecutions:
        Fn::If:
        - DecrementIsReserved
        - Ref: DecrementReservedConcurrency
        - Ref: AWS::NoValue
  DecrementLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays:
        Ref: LogRetentionDays
      KmsKeyId:
        Fn::If:
        - HasKey
        - Ref: KmsKeyArn
        - Ref: AWS::NoValue
      LogGroupName:
        Fn::Sub: /throng/${AWS::StackName}/decrement
  DecrementRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary:
        Fn::If:
        - HasBoundary
        - Ref: PermissionsBoundary
        - Ref: AWS::NoValue
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
        - Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
          Action: sts:AssumeRole
      Policies:
      - PolicyName: decrement
        PolicyDocument:
          Version: '2012-10-17'
          Statement:
          - Effect: Allow
            Action:
            - logs:CreateLogStream
            - logs:PutLogEvents
            Resource:
              Fn::GetAtt:
              - DecrementLogs
              - Arn
          - Fn::If:
            - IsTraced
            - Effect: Allow
              Action:
              - xray:PutTraceSegments
              - xray:PutTelemetryRecords
              Resource: '*'
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKey
            - Effect: Allow
              Action:
              - kms:Decrypt
              - kms:GenerateDataKey
              Resource:
                Ref: KmsKeyArn
              Condition:
                StringEquals:
                  kms:ViaService:
                  - Fn::Sub: dynamodb.${AWS::Region}.amazonaws.com
                  - Fn::Sub: kinesis.${AWS::Region}.amazonaws.com
                  - Fn::Sub: logs.${AWS::Region}.amazonaws.com
                  - Fn::Sub: s3.${AWS::Region}.amazonaws.com
            - Ref: AWS::NoValue
          - Effect: Allow
            Action:
            - dynamodb:GetItem
            - dynamodb:BatchGetItem
            - dynamodb:Query
            - dynamodb:PutItem
            - dynamodb:UpdateItem
            - dynamodb:DeleteItem
            - dynamodb:ConditionCheckItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - MainTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: MainTable
                    - Ref: AdoptedMainTable
          - Effect: Allow
            Action:
            - dynamodb:GetItem
            - dynamodb:BatchGetItem
            - dynamodb:Query
            - dynamodb:PutItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - OrdersTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: OrdersTable
                    - Fn::Select:
                      - 1
                      - Fn::Split:
                        - /
                        - Fn::Sub: ${AdoptedOrdersStream}/
          - Effect: Allow
            Action: dynamodb:PutItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - AgendaTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: AgendaTable
                    - Fn::Select:
                      - 1
                      - Fn::Split:
                        - /
                        - Fn::Sub: ${AdoptedAgendaStream}/
  CountFunction:
    Type: AWS::Lambda::Function
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize: 256
      Timeout: 29
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Code: ../target/lambda/count/bootstrap.zip
      Role:
        Fn::GetAtt:
        - CountRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: CountLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
          THRONG_ORIGIN_SECRET:
            Fn::If:
            - SecretIsPinned
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OriginSecretVersion}}}'
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}}}'
          THRONG_OTHER_ORIGIN_SECRET:
            Fn::If:
            - SecretIsRotating
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OtherOriginSecretVersion}}}'
            - ''
          THRONG_SUBJECT_CLAIM:
            Ref: SubjectClaim
          THRONG_SCOPE_CLAIM:
            Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          THRONG_DEVICE_CLAIM:
            Ref: DeviceClaim
          RELEASE:
            Fn::Join:
            - ' '
            - - packaged
              - Ref: Release
              - Ref: Architecture
              - Fn::If:
                - IsTraced
                - traced
                - '-'
              - Fn::If:
                - HasLog
                - log
                - '-'
              - Ref: SubjectClaim
              - Fn::If:
                - UsesCognito
                - scope,cognito:groups
                - Ref: ScopeClaim
              - Ref: DeviceClaim
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OriginSecretVersion}-
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OtherOriginSecretVersion}-
              - Ref: AdoptedMainTable
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedOrdersStream}///-
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedAgendaStream}///-
      Description: Adds to counters and records likes
      ReservedConcurrentExecutions:
        Fn::If:
        - CountIsReserved
        - Ref: CountReservedConcurrency
        - Ref: AWS::NoValue
  CountLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays:
        Ref: LogRetentionDays
      KmsKeyId:
        Fn::If:
        - HasKey
        - Ref: KmsKeyArn
        - Ref: AWS::NoValue
      LogGroupName:
        Fn::Sub: /throng/${AWS::StackName}/count
  CountRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary:
        Fn::If:
        - HasBoundary
        - Ref: PermissionsBoundary
        - Ref: AWS::NoValue
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
        - Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
          Action: sts:AssumeRole
      Policies:
      - PolicyName: count
        PolicyDocument:
          Version: '2012-10-17'
          Statement:
          - Effect: Allow
            Action:
            - logs:CreateLogStream
            - logs:PutLogEvents
            Resource:
              Fn::GetAtt:
              - CountLogs
              - Arn
          - Fn::If:
            - IsTraced
            - Effect: Allow
              Action:
              - xray:PutTraceSegments
              - xray:PutTelemetryRecords
              Resource: '*'
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKey
            - Effect: Allow
              Action:
              - kms:Decrypt
              - kms:GenerateDataKey
              Resource:
                Ref: KmsKeyArn
              Condition:
                StringEquals:
                  kms:ViaService:
                  - Fn::Sub: dynamodb.${AWS::Region}.amazonaws.com
                  - Fn::Sub: kinesis.${AWS::Region}.amazonaws.com
                  - Fn::Sub: logs.${AWS::Region}.amazonaws.com
                  - Fn::Sub: s3.${AWS::Region}.amazonaws.com
            - Ref: AWS::NoValue
          - Effect: Allow
            Action:
            - dynamodb:GetItem
            - dynamodb:BatchGetItem
            - dynamodb:Query
            - dynamodb:PutItem
            - dynamodb:UpdateItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - MainTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: MainTable
                    - Ref: AdoptedMainTable
          - Effect: Allow
            Action: dynamodb:PutItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - AgendaTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: AgendaTable
                    - Fn::Select:
                      - 1
                      - Fn::Split:
                        - /
                        - Fn::Sub: ${AdoptedAgendaStream}/
          - Fn::If:
            - HasLog
            - Effect: Allow
              Action: kinesis:PutRecords
              Resource:
                Fn::GetAtt:
                - Log
                - Arn
            - Ref: AWS::NoValue
  ReadFunction:
    Type: AWS::Lambda::Function
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize: 256
      Timeout: 29
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Code: ../target/lambda/read/bootstrap.zip
      Role:
        Fn::GetAtt:
        - ReadRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: ReadLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_CONSOLE_ISSUER:
            Fn::If:
            - UsesCognito
            - Fn::Sub: https://cognito-idp.${AWS::Region}.amazonaws.com/${UserPool}
            - Ref: Issuer
          THRONG_CONSOLE_CLIENT:
            Fn::If:
            - UsesCognito
            - Ref: ConsoleClient
            - Ref: ConsoleClientId
          THRONG_CONSOLE_SCOPE:
            Fn::If:
            - UsesCognito
            - openid profile
            - Ref: ConsoleScope
          THRONG_CONSOLE_AUDIENCE:
            Fn::If:
            - UsesCognito
            - ''
            - Fn::Select:
              - 0
              - Ref: Audience
          THRONG_CONSOLE_SIGN_IN:
            Fn::If:
            - UsesCognito
            - Fn::Sub: https://${UserPoolDomain}.auth.${AWS::Region}.amazoncognito.com
            - ''
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
          THRONG_EVENTS_HTTP_HOST:
            Fn::If:
            - HasPush
            - Fn::GetAtt:
              - Events
              - Dns.Http
            - ''
          THRONG_EVENTS_REALTIME_HOST:
            Fn::If:
            - HasPush
            - Fn::GetAtt:
              - Events
              - Dns.Realtime
            - ''
          THRONG_EVENTS_API_KEY:
            Fn::If:
            - HasPush
            - Fn::GetAtt:
              - EventsKey
              - ApiKey
            - ''
          THRONG_ORIGIN_SECRET:
            Fn::If:
            - SecretIsPinned
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OriginSecretVersion}}}'
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}}}'
          THRONG_OTHER_ORIGIN_SECRET:
            Fn::If:
            - SecretIsRotating
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OtherOriginSecretVersion}}}'
            - ''
          THRONG_SUBJECT_CLAIM:
            Ref: SubjectClaim
          THRONG_SCOPE_CLAIM:
            Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          THRONG_DEVICE_CLAIM:
            Ref: DeviceClaim
          RELEASE:
            Fn::Join:
            - ' '
            - - packaged
              - Ref: Release
              - Ref: Architecture
              - Fn::If:
                - IsTraced
                - traced
                - '-'
              - Fn::If:
                - HasLog
                - log
                - '-'
              - Ref: SubjectClaim
              - Fn::If:
                - UsesCognito
                - scope,cognito:groups
                - Ref: ScopeClaim
              - Ref: DeviceClaim
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OriginSecretVersion}-
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OtherOriginSecretVersion}-
              - Ref: AdoptedMainTable
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedOrdersStream}///-
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedAgendaStream}///-
      Description: Answers reads and serves the console
      ReservedConcurrentExecutions:
        Fn::If:
        - ReadIsReserved
        - Ref: ReadReservedConcurrency
        - Ref: AWS::NoValue
  ReadLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays:
        Ref: LogRetentionDays
      KmsKeyId:
        Fn::If:
        - HasKey
        - Ref: KmsKeyArn
        - Ref: AWS::NoValue
      LogGroupName:
        Fn::Sub: /throng/${AWS::StackName}/read
  ReadRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary:
        Fn::If:
        - HasBoundary
        - Ref: PermissionsBoundary
        - Ref: AWS::NoValue
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
        - Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
          Action: sts:AssumeRole
      Policies:
      - PolicyName: read
        PolicyDocument:
          Version: '2012-10-17'
          Statement:
          - Effect: Allow
            Action:
            - logs:CreateLogStream
            - logs:PutLogEvents
            Resource:
              Fn::GetAtt:
              - ReadLogs
              - Arn
          - Fn::If:
            - IsTraced
            - Effect: Allow
              Action:
              - xray:PutTraceSegments
              - xray:PutTelemetryRecords
              Resource: '*'
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKey
            - Effect: Allow
              Action:
              - kms:Decrypt
              - kms:GenerateDataKey
              Resource:
                Ref: KmsKeyArn
              Condition:
                StringEquals:
                  kms:ViaService:
                  - Fn::Sub: dynamodb.${AWS::Region}.amazonaws.com
                  - Fn::Sub: kinesis.${AWS::Region}.amazonaws.com
                  - Fn::Sub: logs.${AWS::Region}.amazonaws.com
                  - Fn::Sub: s3.${AWS::Region}.amazonaws.com
            - Ref: AWS::NoValue
          - Effect: Allow
            Action:
            - dynamodb:GetItem
            - dynamodb:BatchGetItem
            - dynamodb:Query
            - dynamodb:PutItem
            - dynamodb:UpdateItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - MainTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: MainTable
                    - Ref: AdoptedMainTable
          - Effect: Allow
            Action: dynamodb:PutItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - AgendaTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: AgendaTable
                    - Fn::Select:
                      - 1
                      - Fn::Split:
                        - /
                        - Fn::Sub: ${AdoptedAgendaStream}/
  ReadThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: ReadFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: Lambda refused to run read. It, or the account, is short of concurrency.
      MetricName: Throttles
  ReadErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: ReadFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A run of read crashed, failed or timed out. Its log names the cause.
      MetricName: Errors
  AdminFunction:
    Type: AWS::Lambda::Function
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize: 512
      Timeout: 29
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Code: ../target/lambda/admin/bootstrap.zip
      Role:
        Fn::GetAtt:
        - AdminRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: AdminLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
          THRONG_HAS_EVENTS:
            Fn::If:
            - Notifies
            - 'true'
            - 'false'
          THRONG_ORIGIN_SECRET:
            Fn::If:
            - SecretIsPinned
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OriginSecretVersion}}}'
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}}}'
          THRONG_OTHER_ORIGIN_SECRET:
            Fn::If:
            - SecretIsRotating
            - Fn::Sub: '{{resolve:secretsmanager:${OriginSecret}:SecretString:::${OtherOriginSecretVersion}}}'
            - ''
          THRONG_SUBJECT_CLAIM:
            Ref: SubjectClaim
          THRONG_SCOPE_CLAIM:
            Fn::If:
            - UsesCognito
            - scope,cognito:groups
            - Ref: ScopeClaim
          THRONG_DEVICE_CLAIM:
            Ref: DeviceClaim
          RELEASE:
            Fn::Join:
            - ' '
            - - packaged
              - Ref: Release
              - Ref: Architecture
              - Fn::If:
                - IsTraced
                - traced
                - '-'
              - Fn::If:
                - HasLog
                - log
                - '-'
              - Ref: SubjectClaim
              - Fn::If:
                - UsesCognito
                - scope,cognito:groups
                - Ref: ScopeClaim
              - Ref: DeviceClaim
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OriginSecretVersion}-
              - Fn::Select:
                - 0
                - Fn::Split:
                  - '-'
                  - Fn::Sub: ${OtherOriginSecretVersion}-
              - Ref: AdoptedMainTable
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedOrdersStream}///-
              - Fn::Select:
                - 3
                - Fn::Split:
                  - /
                  - Fn::Sub: ${AdoptedAgendaStream}///-
      Description: Creates, changes, lists and deletes polls, stocks and counters
      ReservedConcurrentExecutions:
        Fn::If:
        - AdminIsReserved
        - Ref: AdminReservedConcurrency
        - Ref: AWS::NoValue
  AdminLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays:
        Ref: LogRetentionDays
      KmsKeyId:
        Fn::If:
        - HasKey
        - Ref: KmsKeyArn
        - Ref: AWS::NoValue
      LogGroupName:
        Fn::Sub: /throng/${AWS::StackName}/admin
  AdminRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary:
        Fn::If:
        - HasBoundary
        - Ref: PermissionsBoundary
        - Ref: AWS::NoValue
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
        - Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
          Action: sts:AssumeRole
      Policies:
      - PolicyName: admin
        PolicyDocument:
          Version: '2012-10-17'
          Statement:
          - Effect: Allow
            Action:
            - logs:CreateLogStream
            - logs:PutLogEvents
            Resource:
              Fn::GetAtt:
              - AdminLogs
              - Arn
          - Fn::If:
            - IsTraced
            - Effect: Allow
              Action:
              - xray:PutTraceSegments
              - xray:PutTelemetryRecords
              Resource: '*'
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKey
            - Effect: Allow
              Action:
              - kms:Decrypt
              - kms:GenerateDataKey
              Resource:
                Ref: KmsKeyArn
              Condition:
                StringEquals:
                  kms:ViaService:
                  - Fn::Sub: dynamodb.${AWS::Region}.amazonaws.com
                  - Fn::Sub: kinesis.${AWS::Region}.amazonaws.com
                  - Fn::Sub: logs.${AWS::Region}.amazonaws.com
                  - Fn::Sub: s3.${AWS::Region}.amazonaws.com
            - Ref: AWS::NoValue
          - Effect: Allow
            Action:
            - dynamodb:GetItem
            - dynamodb:BatchGetItem
            - dynamodb:Query
            - dynamodb:PutItem
            - dynamodb:UpdateItem
            - dynamodb:DeleteItem
            - dynamodb:ConditionCheckItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - MainTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: MainTable
                    - Ref: AdoptedMainTable
          - Effect: Allow
            Action: dynamodb:Scan
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - MainTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: MainTable
                    - Ref: AdoptedMainTable
          - Effect: Allow
            Action:
            - dynamodb:Query
            - dynamodb:Scan
            - dynamodb:PutItem
            - dynamodb:DeleteItem
            - dynamodb:ConditionCheckItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - AgendaTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: AgendaTable
                    - Fn::Select:
                      - 1
                      - Fn::Split:
                        - /
                        - Fn::Sub: ${AdoptedAgendaStream}/
          - Effect: Allow
            Action:
            - dynamodb:Scan
            - dynamodb:UpdateItem
            - dynamodb:Query
            - dynamodb:PutItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - OrdersTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: OrdersTable
                    - Fn::Select:
                      - 1
                      - Fn::Split:
                        - /
                        - Fn::Sub: ${AdoptedOrdersStream}/
  AdminThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: AdminFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: Lambda refused to run admin. It, or the account, is short of concurrency.
      MetricName: Throttles
  AdminErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: AdminFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A run of admin crashed, failed or timed out. Its log names the cause.
      MetricName: Errors
  TickFunction:
    Type: AWS::Lambda::Function
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize:
        Ref: TickMemory
      Timeout: 900
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Code: ../target/lambda/tick/bootstrap.zip
      Role:
        Fn::GetAtt:
        - TickRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: TickLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
          THRONG_HAS_EVENTS:
            Fn::If:
            - Notifies
            - 'true'
            - 'false'
          THRONG_EVENTS_HTTP_HOST:
            Fn::If:
            - HasPush
            - Fn::GetAtt:
              - Events
              - Dns.Http
            - ''
          THRONG_EVENTS_KEY_EXPIRES:
            Fn::If:
            - HasPush
            - Ref: EventsKeyExpires
            - ''
      Description: Sums, publishes, rebalances, expires holds, serves lines and certifies
      ReservedConcurrentExecutions:
        Fn::If:
        - TickIsReserved
        - Ref: TickReservedConcurrency
        - Ref: AWS::NoValue
  TickLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays:
        Ref: LogRetentionDays
      KmsKeyId:
        Fn::If:
        - HasKey
        - Ref: KmsKeyArn
        - Ref: AWS::NoValue
      LogGroupName:
        Fn::Sub: /throng/${AWS::StackName}/tick
  TickRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary:
        Fn::If:
        - HasBoundary
        - Ref: PermissionsBoundary
        - Ref: AWS::NoValue
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
        - Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
          Action: sts:AssumeRole
      Policies:
      - PolicyName: tick
        PolicyDocument:
          Version: '2012-10-17'
          Statement:
          - Effect: Allow
            Action:
            - logs:CreateLogStream
            - logs:PutLogEvents
            Resource:
              Fn::GetAtt:
              - TickLogs
              - Arn
          - Fn::If:
            - IsTraced
            - Effect: Allow
              Action:
              - xray:PutTraceSegments
              - xray:PutTelemetryRecords
              Resource: '*'
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKey
            - Effect: Allow
              Action:
              - kms:Decrypt
              - kms:GenerateDataKey
              Resource:
                Ref: KmsKeyArn
              Condition:
                StringEquals:
                  kms:ViaService:
                  - Fn::Sub: dynamodb.${AWS::Region}.amazonaws.com
                  - Fn::Sub: kinesis.${AWS::Region}.amazonaws.com
                  - Fn::Sub: logs.${AWS::Region}.amazonaws.com
                  - Fn::Sub: s3.${AWS::Region}.amazonaws.com
            - Ref: AWS::NoValue
          - Fn::If:
            - HasPush
            - Effect: Allow
              Action: appsync:EventPublish
              Resource:
                Fn::GetAtt:
                - EventsNamespace
                - ChannelNamespaceArn
            - Ref: AWS::NoValue
          - Effect: Allow
            Action:
            - dynamodb:GetItem
            - dynamodb:BatchGetItem
            - dynamodb:Query
            - dynamodb:PutItem
            - dynamodb:UpdateItem
            - dynamodb:DeleteItem
            - dynamodb:BatchWriteItem
            - dynamodb:ConditionCheckItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - MainTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: MainTable
                    - Ref: AdoptedMainTable
          - Effect: Allow
            Action:
            - dynamodb:GetItem
            - dynamodb:BatchGetItem
            - dynamodb:PutItem
            - dynamodb:DeleteItem
            - dynamodb:ConditionCheckItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - OrdersTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: OrdersTable
                    - Fn::Select:
                      - 1
                      - Fn::Split:
                        - /
                        - Fn::Sub: ${AdoptedOrdersStream}/
          - Effect: Allow
            Action:
            - dynamodb:Query
            - dynamodb:Scan
            - dynamodb:PutItem
            - dynamodb:UpdateItem
            - dynamodb:DeleteItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - AgendaTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: AgendaTable
                    - Fn::Select:
                      - 1
                      - Fn::Split:
                        - /
                        - Fn::Sub: ${AdoptedAgendaStream}/
          - Effect: Allow
            Action:
            - dynamodb:DescribeStream
            - dynamodb:GetRecords
            - dynamodb:GetShardIterator
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - AgendaTable
                - StreamArn
              - Ref: AdoptedAgendaStream
          - Effect: Allow
            Action: dynamodb:ListStreams
            Resource: '*'
          - Fn::If:
            - HasLog
            - Effect: Allow
              Action:
              - kinesis:PutRecords
              - kinesis:ListShards
              - kinesis:GetShardIterator
              - kinesis:GetRecords
              Resource:
                Fn::GetAtt:
                - Log
                - Arn
            - Ref: AWS::NoValue
  TickThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: TickFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: Lambda refused to run tick. It, or the account, is short of concurrency.
      MetricName: Throttles
  TickErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: TickFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A run of tick crashed, failed or timed out. Its log names the cause.
      MetricName: Errors
  IngestFunction:
    Type: AWS::Lambda::Function
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize: 1024
      Timeout: 120
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Code: ../target/lambda/ingest/bootstrap.zip
      Role:
        Fn::GetAtt:
        - IngestRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: IngestLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
      Description: Counts what the log holds, exactly once
      ReservedConcurrentExecutions:
        Fn::If:
        - IngestIsReserved
        - Ref: IngestReservedConcurrency
        - Ref: AWS::NoValue
    Condition: HasLog
  IngestLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays:
        Ref: LogRetentionDays
      KmsKeyId:
        Fn::If:
        - HasKey
        - Ref: KmsKeyArn
        - Ref: AWS::NoValue
      LogGroupName:
        Fn::Sub: /throng/${AWS::StackName}/ingest
    Condition: HasLog
  IngestRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary:
        Fn::If:
        - HasBoundary
        - Ref: PermissionsBoundary
        - Ref: AWS::NoValue
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
        - Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
          Action: sts:AssumeRole
      Policies:
      - PolicyName: ingest
        PolicyDocument:
          Version: '2012-10-17'
          Statement:
          - Effect: Allow
            Action:
            - logs:CreateLogStream
            - logs:PutLogEvents
            Resource:
              Fn::GetAtt:
              - IngestLogs
              - Arn
          - Fn::If:
            - IsTraced
            - Effect: Allow
              Action:
              - xray:PutTraceSegments
              - xray:PutTelemetryRecords
              Resource: '*'
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKey
            - Effect: Allow
              Action:
              - kms:Decrypt
              - kms:GenerateDataKey
              Resource:
                Ref: KmsKeyArn
              Condition:
                StringEquals:
                  kms:ViaService:
                  - Fn::Sub: dynamodb.${AWS::Region}.amazonaws.com
                  - Fn::Sub: kinesis.${AWS::Region}.amazonaws.com
                  - Fn::Sub: logs.${AWS::Region}.amazonaws.com
                  - Fn::Sub: s3.${AWS::Region}.amazonaws.com
            - Ref: AWS::NoValue
          - Effect: Allow
            Action:
            - dynamodb:GetItem
            - dynamodb:BatchGetItem
            - dynamodb:Query
            - dynamodb:PutItem
            - dynamodb:UpdateItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - MainTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: MainTable
                    - Ref: AdoptedMainTable
          - Effect: Allow
            Action: dynamodb:PutItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - AgendaTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: AgendaTable
                    - Fn::Select:
                      - 1
                      - Fn::Split:
                        - /
                        - Fn::Sub: ${AdoptedAgendaStream}/
          - Effect: Allow
            Action:
            - kinesis:DescribeStream
            - kinesis:DescribeStreamSummary
            - kinesis:GetRecords
            - kinesis:GetShardIterator
            - kinesis:ListShards
            Resource:
              Fn::GetAtt:
              - Log
              - Arn
          - Effect: Allow
            Action: kinesis:ListStreams
            Resource: '*'
          - Effect: Allow
            Action:
            - s3:ListBucket
            - s3:PutObject
            Resource:
            - Fn::GetAtt:
              - FailedBatches
              - Arn
            - Fn::Sub: ${FailedBatches.Arn}/*
    Condition: HasLog
  IngestThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: IngestFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: Lambda refused to run ingest. It, or the account, is short of concurrency.
      MetricName: Throttles
    Condition: HasLog
  IngestErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: IngestFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A run of ingest crashed, failed or timed out. Its log names the cause.
      MetricName: Errors
    Condition: HasLog
  NotifyFunction:
    Type: AWS::Lambda::Function
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize: 1024
      Timeout: 120
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Code: ../target/lambda/notify/bootstrap.zip
      Role:
        Fn::GetAtt:
        - NotifyRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: NotifyLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
          THRONG_KAFKA_BROKERS:
            Ref: KafkaBrokers
          THRONG_KAFKA_TOPIC_OUT:
            Ref: KafkaTopicOut
          THRONG_KAFKA_SECRET_ARN:
            Ref: KafkaSecretArn
          THRONG_KAFKA_AUTHENTICATION:
            Ref: KafkaAuthentication
          THRONG_WEBHOOK_URL:
            Ref: WebhookUrl
          THRONG_WEBHOOK_SECRET_ARN:
            Ref: WebhookSecretArn
          THRONG_WEBHOOK_CONCURRENCY:
            Ref: WebhookConcurrency
          THRONG_EVENT_BUS_ARN:
            Ref: EventBusArn
      Description: Sends events to a webhook, a bus or a topic
      VpcConfig:
        Fn::If:
        - NotifyHasVpc
        - SubnetIds:
            Ref: NotifySubnetIds
          SecurityGroupIds:
            Ref: NotifySecurityGroupIds
        - Ref: AWS::NoValue
      ReservedConcurrentExecutions:
        Fn::If:
        - NotifyIsReserved
        - Ref: NotifyReservedConcurrency
        - Ref: AWS::NoValue
    Condition: Notifies
  NotifyLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays:
        Ref: LogRetentionDays
      KmsKeyId:
        Fn::If:
        - HasKey
        - Ref: KmsKeyArn
        - Ref: AWS::NoValue
      LogGroupName:
        Fn::Sub: /throng/${AWS::StackName}/notify
    Condition: Notifies
  NotifyRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary:
        Fn::If:
        - HasBoundary
        - Ref: PermissionsBoundary
        - Ref: AWS::NoValue
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
        - Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
          Action: sts:AssumeRole
      Policies:
      - PolicyName: notify
        PolicyDocument:
          Version: '2012-10-17'
          Statement:
          - Effect: Allow
            Action:
            - logs:CreateLogStream
            - logs:PutLogEvents
            Resource:
              Fn::GetAtt:
              - NotifyLogs
              - Arn
          - Fn::If:
            - IsTraced
            - Effect: Allow
              Action:
              - xray:PutTraceSegments
              - xray:PutTelemetryRecords
              Resource: '*'
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKey
            - Effect: Allow
              Action:
              - kms:Decrypt
              - kms:GenerateDataKey
              Resource:
                Ref: KmsKeyArn
              Condition:
                StringEquals:
                  kms:ViaService:
                  - Fn::Sub: dynamodb.${AWS::Region}.amazonaws.com
                  - Fn::Sub: kinesis.${AWS::Region}.amazonaws.com
                  - Fn::Sub: logs.${AWS::Region}.amazonaws.com
                  - Fn::Sub: s3.${AWS::Region}.amazonaws.com
            - Ref: AWS::NoValue
          - Fn::If:
            - NotifyNeedsKafkaSecret
            - Effect: Allow
              Action: secretsmanager:GetSecretValue
              Resource:
                Ref: KafkaSecretArn
            - Ref: AWS::NoValue
          - Fn::If:
            - NotifyNeedsKafkaSecret
            - Effect: Allow
              Action: kms:Decrypt
              Resource:
                Fn::Sub: arn:${AWS::Partition}:kms:${AWS::Region}:*:key/*
              Condition:
                StringEquals:
                  kms:ViaService:
                    Fn::Sub: secretsmanager.${AWS::Region}.amazonaws.com
                  kms:EncryptionContext:SecretARN:
                    Ref: KafkaSecretArn
            - Ref: AWS::NoValue
          - Effect: Allow
            Action:
            - dynamodb:GetItem
            - dynamodb:BatchGetItem
            - dynamodb:Query
            - dynamodb:PutItem
            - dynamodb:DeleteItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - MainTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: MainTable
                    - Ref: AdoptedMainTable
          - Effect: Allow
            Action: dynamodb:GetItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - OrdersTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: OrdersTable
                    - Fn::Select:
                      - 1
                      - Fn::Split:
                        - /
                        - Fn::Sub: ${AdoptedOrdersStream}/
          - Effect: Allow
            Action:
            - dynamodb:DescribeStream
            - dynamodb:GetRecords
            - dynamodb:GetShardIterator
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - OrdersTable
                - StreamArn
              - Ref: AdoptedOrdersStream
          - Effect: Allow
            Action: dynamodb:ListStreams
            Resource: '*'
          - Fn::If:
            - HasWebhook
            - Effect: Allow
              Action: secretsmanager:GetSecretValue
              Resource:
                Ref: WebhookSecretArn
            - Ref: AWS::NoValue
          - Fn::If:
            - HasWebhook
            - Effect: Allow
              Action: kms:Decrypt
              Resource:
                Fn::Sub: arn:${AWS::Partition}:kms:${AWS::Region}:*:key/*
              Condition:
                StringEquals:
                  kms:ViaService:
                    Fn::Sub: secretsmanager.${AWS::Region}.amazonaws.com
                  kms:EncryptionContext:SecretARN:
                    Ref: WebhookSecretArn
            - Ref: AWS::NoValue
          - Fn::If:
            - HasEventBus
            - Effect: Allow
              Action:
              - events:PutEvents
              - events:DescribeEventBus
              Resource:
                Ref: EventBusArn
            - Ref: AWS::NoValue
          - Fn::If:
            - NotifyHasVpc
            - Effect: Allow
              Action: ec2:DescribeSubnets
              Resource: '*'
            - Ref: AWS::NoValue
          - Effect: Allow
            Action:
            - s3:ListBucket
            - s3:PutObject
            Resource:
            - Fn::GetAtt:
              - FailedBatches
              - Arn
            - Fn::Sub: ${FailedBatches.Arn}/*
      ManagedPolicyArns:
        Fn::If:
        - NotifyHasVpc
        - - Fn::Sub: arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaENIManagementAccess
        - Ref: AWS::NoValue
    Condition: Notifies
  NotifyThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: NotifyFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: Lambda refused to run notify. It, or the account, is short of concurrency.
      MetricName: Throttles
    Condition: Notifies
  NotifyErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: NotifyFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A run of notify crashed, failed or timed out. Its log names the cause.
      MetricName: Errors
    Condition: Notifies
  KafkaFunction:
    Type: AWS::Lambda::Function
    Properties:
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures:
      - Ref: Architecture
      MemorySize: 1024
      Timeout: 120
      TracingConfig:
        Mode:
          Fn::If:
          - IsTraced
          - Active
          - PassThrough
      Code: ../target/lambda/ingest/bootstrap.zip
      Role:
        Fn::GetAtt:
        - KafkaRole
        - Arn
      LoggingConfig:
        LogGroup:
          Ref: KafkaLogs
        LogFormat: JSON
        ApplicationLogLevel: INFO
        SystemLogLevel: WARN
      Environment:
        Variables:
          THRONG_STACK:
            Ref: AWS::StackName
          THRONG_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          THRONG_ORDERS_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
          THRONG_AGENDA_TABLE:
            Fn::If:
            - OwnsTables
            - Ref: AgendaTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedAgendaStream}/
          THRONG_LOG_STREAM:
            Fn::If:
            - HasLog
            - Ref: Log
            - ''
          THRONG_KAFKA_TOPIC_IN:
            Ref: KafkaTopicIn
      Description: Counts the votes, likes and adds of a Kafka topic
      ReservedConcurrentExecutions:
        Fn::If:
        - KafkaIsReserved
        - Ref: KafkaReservedConcurrency
        - Ref: AWS::NoValue
    Condition: HasKafkaIn
  KafkaLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays:
        Ref: LogRetentionDays
      KmsKeyId:
        Fn::If:
        - HasKey
        - Ref: KmsKeyArn
        - Ref: AWS::NoValue
      LogGroupName:
        Fn::Sub: /throng/${AWS::StackName}/kafka
    Condition: HasKafkaIn
  KafkaRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary:
        Fn::If:
        - HasBoundary
        - Ref: PermissionsBoundary
        - Ref: AWS::NoValue
      AssumeRolePolicyDocument:
        Version: '2012-10-17'
        Statement:
        - Effect: Allow
          Principal:
            Service: lambda.amazonaws.com
          Action: sts:AssumeRole
      Policies:
      - PolicyName: kafka
        PolicyDocument:
          Version: '2012-10-17'
          Statement:
          - Effect: Allow
            Action:
            - logs:CreateLogStream
            - logs:PutLogEvents
            Resource:
              Fn::GetAtt:
              - KafkaLogs
              - Arn
          - Fn::If:
            - IsTraced
            - Effect: Allow
              Action:
              - xray:PutTraceSegments
              - xray:PutTelemetryRecords
              Resource: '*'
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKey
            - Effect: Allow
              Action:
              - kms:Decrypt
              - kms:GenerateDataKey
              Resource:
                Ref: KmsKeyArn
              Condition:
                StringEquals:
                  kms:ViaService:
                  - Fn::Sub: dynamodb.${AWS::Region}.amazonaws.com
                  - Fn::Sub: kinesis.${AWS::Region}.amazonaws.com
                  - Fn::Sub: logs.${AWS::Region}.amazonaws.com
                  - Fn::Sub: s3.${AWS::Region}.amazonaws.com
            - Ref: AWS::NoValue
          - Effect: Allow
            Action:
            - dynamodb:GetItem
            - dynamodb:BatchGetItem
            - dynamodb:Query
            - dynamodb:PutItem
            - dynamodb:UpdateItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - MainTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: MainTable
                    - Ref: AdoptedMainTable
          - Effect: Allow
            Action: dynamodb:PutItem
            Resource:
              Fn::If:
              - OwnsTables
              - Fn::GetAtt:
                - AgendaTable
                - Arn
              - Fn::Sub:
                - arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${Table}
                - Table:
                    Fn::If:
                    - OwnsTables
                    - Ref: AgendaTable
                    - Fn::Select:
                      - 1
                      - Fn::Split:
                        - /
                        - Fn::Sub: ${AdoptedAgendaStream}/
          - Fn::If:
            - HasLog
            - Effect: Allow
              Action: kinesis:PutRecords
              Resource:
                Fn::GetAtt:
                - Log
                - Arn
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKafkaSecret
            - Effect: Allow
              Action: secretsmanager:GetSecretValue
              Resource:
                Ref: KafkaSecretArn
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKafkaSecret
            - Effect: Allow
              Action: kms:Decrypt
              Resource:
                Fn::Sub: arn:${AWS::Partition}:kms:${AWS::Region}:*:key/*
              Condition:
                StringEquals:
                  kms:ViaService:
                    Fn::Sub: secretsmanager.${AWS::Region}.amazonaws.com
                  kms:EncryptionContext:SecretARN:
                    Ref: KafkaSecretArn
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKafkaSubnet1
            - Effect: Allow
              Action:
              - ec2:DescribeSecurityGroups
              - ec2:DescribeSubnets
              - ec2:DescribeVpcs
              Resource: '*'
            - Ref: AWS::NoValue
      ManagedPolicyArns:
        Fn::If:
        - HasKafkaSubnet1
        - - Fn::Sub: arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaENIManagementAccess
        - Ref: AWS::NoValue
    Condition: HasKafkaIn
  KafkaThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: KafkaFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: Lambda refused to run kafka. It, or the account, is short of concurrency.
      MetricName: Throttles
    Condition: HasKafkaIn
  KafkaErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: KafkaFunction
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A run of kafka crashed, failed or timed out. Its log names the cause.
      MetricName: Errors
    Condition: HasKafkaIn
  Api:
    Type: AWS::ApiGatewayV2::Api
    Properties:
      Name:
        Ref: AWS::StackName
      ProtocolType: HTTP
      CorsConfiguration:
        AllowOrigins:
          Ref: AllowedOrigins
        AllowMethods:
        - GET
        - POST
        - PUT
        - PATCH
        - DELETE
        AllowHeaders:
        - authorization
        - content-type
        - idempotency-key
        - if-none-match
        - throng-device
        ExposeHeaders:
        - etag
        - idempotent-replayed
        - retry-after
        MaxAge: 7200
  Stage:
    Type: AWS::ApiGatewayV2::Stage
    Properties:
      ApiId:
        Ref: Api
      StageName: $default
      AutoDeploy: true
      AccessLogSettings:
        DestinationArn:
          Fn::GetAtt:
          - GatewayLogs
          - Arn
        Format: '{"request_id":"$context.requestId","route":"$context.routeKey","status":"$context.status","error":"$context.error.responseType"}'
      RouteSettings:
        POST /v1/polls/{id}/votes:
          Fn::If:
          - VoteIsThrottled
          - ThrottlingRateLimit:
              Ref: VoteRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/polls/{id}/votes/batch:
          Fn::If:
          - VoteIsThrottled
          - ThrottlingRateLimit:
              Ref: VoteRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/stocks/{id}/take:
          Fn::If:
          - DecrementIsThrottled
          - ThrottlingRateLimit:
              Ref: DecrementRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/stocks/{id}/restock:
          Fn::If:
          - DecrementIsThrottled
          - ThrottlingRateLimit:
              Ref: DecrementRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/stocks/{id}/withdraw:
          Fn::If:
          - DecrementIsThrottled
          - ThrottlingRateLimit:
              Ref: DecrementRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/orders:
          Fn::If:
          - DecrementIsThrottled
          - ThrottlingRateLimit:
              Ref: DecrementRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/orders:
          Fn::If:
          - DecrementIsThrottled
          - ThrottlingRateLimit:
              Ref: DecrementRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/orders/{id}:
          Fn::If:
          - DecrementIsThrottled
          - ThrottlingRateLimit:
              Ref: DecrementRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/orders/{id}/confirm:
          Fn::If:
          - DecrementIsThrottled
          - ThrottlingRateLimit:
              Ref: DecrementRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/orders/{id}/extend:
          Fn::If:
          - DecrementIsThrottled
          - ThrottlingRateLimit:
              Ref: DecrementRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/orders/{id}/amend:
          Fn::If:
          - DecrementIsThrottled
          - ThrottlingRateLimit:
              Ref: DecrementRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/orders/{id}/cancel:
          Fn::If:
          - DecrementIsThrottled
          - ThrottlingRateLimit:
              Ref: DecrementRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/counters/{id}/add:
          Fn::If:
          - CountIsThrottled
          - ThrottlingRateLimit:
              Ref: CountRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/counters/add:
          Fn::If:
          - CountIsThrottled
          - ThrottlingRateLimit:
              Ref: CountRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        PUT /v1/counters/{id}/likes/me:
          Fn::If:
          - CountIsThrottled
          - ThrottlingRateLimit:
              Ref: CountRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        DELETE /v1/counters/{id}/likes/me:
          Fn::If:
          - CountIsThrottled
          - ThrottlingRateLimit:
              Ref: CountRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/polls/{id}/votes/me:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/polls/{id}:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/stocks/{id}:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/stocks/{id}/seats:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/stocks/{id}/draw:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/counters/{id}/likes/me:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/likes/me:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/counters/{id}:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/counters:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/live/{kind}/{id}:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/polls:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        PUT /v1/polls/{id}:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        PATCH /v1/polls/{id}:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        DELETE /v1/polls/{id}:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/polls/{id}/close:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/polls/{id}/certify:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/polls/{id}/publish:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/polls/{id}/exclusions:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/polls/{id}/exclusions:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/polls/{id}/ballots:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/polls/{id}/timeline:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/stocks:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        PUT /v1/stocks/{id}:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        PATCH /v1/stocks/{id}:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        DELETE /v1/stocks/{id}:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/stocks/{id}/books:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/stocks/{id}/timeline:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        PUT /v1/counters/{id}:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        DELETE /v1/counters/{id}:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/counter-groups:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/counter-groups/{name}:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        PUT /v1/counter-groups/{name}:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        DELETE /v1/counter-groups/{name}:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/counter-imports:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/counter-values:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/me:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/status:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/actions:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/set-aside:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /v1/events/kept:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/events/resend:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/deliveries/resync:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        POST /v1/erasures:
          Fn::If:
          - AdminIsThrottled
          - ThrottlingRateLimit:
              Ref: AdminRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /token/v1/polls/{id}:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /token/v1/stocks/{id}:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /token/v1/stocks/{id}/seats:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /token/v1/stocks/{id}/draw:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /token/v1/counters/{id}:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /token/v1/counters:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /token/v1/live/{kind}/{id}:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /console:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
        GET /console/{file+}:
          Fn::If:
          - ReadIsThrottled
          - ThrottlingRateLimit:
              Ref: ReadRouteRate
            ThrottlingBurstLimit:
              Ref: RouteBurst
          - Ref: AWS::NoValue
    DependsOn: GetConsoleFileRoute
  GatewayLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays:
        Ref: LogRetentionDays
      KmsKeyId:
        Fn::If:
        - HasKey
        - Ref: KmsKeyArn
        - Ref: AWS::NoValue
      LogGroupName:
        Fn::Sub: /throng/${AWS::StackName}/gateway
  Authorizer:
    Type: AWS::ApiGatewayV2::Authorizer
    Properties:
      ApiId:
        Ref: Api
      Name: jwt
      AuthorizerType: JWT
      IdentitySource:
      - $request.header.Authorization
      JwtConfiguration:
        Issuer:
          Fn::If:
          - UsesCognito
          - Fn::Sub: https://cognito-idp.${AWS::Region}.amazonaws.com/${UserPool}
          - Ref: Issuer
        Audience:
          Fn::If:
          - UsesCognito
          - - Ref: UserClient
            - Ref: ConsoleClient
            - Ref: ServiceClient
            - Ref: OperateClient
            - Ref: AuditClient
            - Ref: AdminClient
          - Ref: Audience
  GatewayErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/ApiGateway
      Dimensions:
      - Name: ApiId
        Value:
          Ref: Api
      Statistic: Average
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0.01
      TreatMissingData: notBreaching
      AlarmDescription: Over 1% of requests got a 5xx. Unless they were answered busy, Lambda throttled them or a function
        failed.
      MetricName: 5xx
  VoteIntegration:
    Type: AWS::ApiGatewayV2::Integration
    DependsOn: VotePermission
    Properties:
      IntegrationUri:
        Fn::If:
        - VoteIsManaged
        - Ref: VoteManagedAlias
        - Ref: VoteFunctionAliaslive
      ApiId:
        Ref: Api
      IntegrationType: AWS_PROXY
      PayloadFormatVersion: '2.0'
  VotePermission:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName:
        Fn::If:
        - VoteIsManaged
        - Ref: VoteManagedAlias
        - Ref: VoteFunctionAliaslive
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      SourceArn:
        Fn::Sub: arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*
  DecrementIntegration:
    Type: AWS::ApiGatewayV2::Integration
    DependsOn: DecrementPermission
    Properties:
      IntegrationUri:
        Fn::If:
        - DecrementIsManaged
        - Ref: DecrementManagedAlias
        - Ref: DecrementFunctionAliaslive
      ApiId:
        Ref: Api
      IntegrationType: AWS_PROXY
      PayloadFormatVersion: '2.0'
  DecrementPermission:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName:
        Fn::If:
        - DecrementIsManaged
        - Ref: DecrementManagedAlias
        - Ref: DecrementFunctionAliaslive
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      SourceArn:
        Fn::Sub: arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*
  CountIntegration:
    Type: AWS::ApiGatewayV2::Integration
    DependsOn: CountPermission
    Properties:
      IntegrationUri:
        Fn::If:
        - CountIsManaged
        - Ref: CountManagedAlias
        - Ref: CountFunctionAliaslive
      ApiId:
        Ref: Api
      IntegrationType: AWS_PROXY
      PayloadFormatVersion: '2.0'
  CountPermission:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName:
        Fn::If:
        - CountIsManaged
        - Ref: CountManagedAlias
        - Ref: CountFunctionAliaslive
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      SourceArn:
        Fn::Sub: arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*
  ReadIntegration:
    Type: AWS::ApiGatewayV2::Integration
    DependsOn: ReadPermission
    Properties:
      IntegrationUri:
        Fn::GetAtt:
        - ReadFunction
        - Arn
      ApiId:
        Ref: Api
      IntegrationType: AWS_PROXY
      PayloadFormatVersion: '2.0'
  ReadPermission:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName:
        Fn::GetAtt:
        - ReadFunction
        - Arn
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      SourceArn:
        Fn::Sub: arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*
  AdminIntegration:
    Type: AWS::ApiGatewayV2::Integration
    DependsOn: AdminPermission
    Properties:
      IntegrationUri:
        Fn::GetAtt:
        - AdminFunction
        - Arn
      ApiId:
        Ref: Api
      IntegrationType: AWS_PROXY
      PayloadFormatVersion: '2.0'
  AdminPermission:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName:
        Fn::GetAtt:
        - AdminFunction
        - Arn
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      SourceArn:
        Fn::Sub: arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*
  IngestOnLog:
    Type: AWS::Lambda::EventSourceMapping
    Condition: HasLog
    Properties:
      FunctionName:
        Ref: IngestFunction
      EventSourceArn:
        Fn::GetAtt:
        - Log
        - Arn
      StartingPosition: TRIM_HORIZON
      BatchSize: 5000
      MaximumBatchingWindowInSeconds: 1
      FunctionResponseTypes:
      - ReportBatchItemFailures
      DestinationConfig:
        OnFailure:
          Destination:
            Fn::GetAtt:
            - FailedBatches
            - Arn
  LogLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasLog
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: IngestFunction
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 30000
      TreatMissingData: notBreaching
      AlarmDescription: Buffered votes and adds are counted over 30 seconds late.
      MetricName: IteratorAge
  SetAsideRecordsAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasLogOrKafkaIn
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: Throng
      Dimensions:
      - Name: Stack
        Value:
          Ref: AWS::StackName
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A record of the log or of the Kafka topic could not be counted, and was set aside.
      MetricName: SetAsideRecords
  KafkaOnTopic:
    Type: AWS::Lambda::EventSourceMapping
    Condition: HasKafkaIn
    Properties:
      FunctionName:
        Ref: KafkaFunction
      SelfManagedEventSource:
        Endpoints:
          KafkaBootstrapServers:
            Fn::Split:
            - ','
            - Ref: KafkaBrokers
      Topics:
      - Ref: KafkaTopicIn
      StartingPosition: TRIM_HORIZON
      BatchSize: 2000
      MaximumBatchingWindowInSeconds: 1
      SourceAccessConfigurations:
        Fn::If:
        - KafkaNeedsAccess
        - - Fn::If:
            - HasKafkaSecret
            - Type:
                Ref: KafkaAuthentication
              URI:
                Ref: KafkaSecretArn
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKafkaSubnet1
            - Type: VPC_SECURITY_GROUP
              URI:
                Fn::Sub: security_group:${KafkaSecurityGroupId}
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKafkaSubnet1
            - Type: VPC_SUBNET
              URI:
                Fn::Sub: subnet:${KafkaSubnetId1}
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKafkaSubnet2
            - Type: VPC_SUBNET
              URI:
                Fn::Sub: subnet:${KafkaSubnetId2}
            - Ref: AWS::NoValue
          - Fn::If:
            - HasKafkaSubnet3
            - Type: VPC_SUBNET
              URI:
                Fn::Sub: subnet:${KafkaSubnetId3}
            - Ref: AWS::NoValue
        - Ref: AWS::NoValue
  KafkaLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasKafkaIn
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: KafkaFunction
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 50000
      TreatMissingData: notBreaching
      AlarmDescription: Over 50,000 records wait in the Kafka topic. Votes that outlast a poll's grace_seconds will not count.
      MetricName: OffsetLag
  Alarms:
    Type: AWS::SNS::Topic
  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties:
      TopicArn:
        Ref: Alarms
      Protocol: email
      Endpoint:
        Ref: AlarmEmail
  BusyAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: Throng
      Dimensions:
      - Name: Stack
        Value:
          Ref: AWS::StackName
      Statistic: Average
      Period: 60
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmDescription: Over 1% of requests are answered busy. The table or a key is short of capacity.
      MetricName: BusyPercent
      DatapointsToAlarm: 2
  InternalAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: Throng
      Dimensions:
      - Name: Stack
        Value:
          Ref: AWS::StackName
      - Name: Outcome
        Value: internal
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A request was answered internal. The function's log names the cause.
      MetricName: Replies
  Budget:
    Type: AWS::Budgets::Budget
    Condition: HasBudget
    DependsOn: AlarmsPolicy
    Properties:
      Budget:
        BudgetType: COST
        TimeUnit: MONTHLY
        BudgetLimit:
          Amount:
            Ref: MonthlyBudget
          Unit: USD
      NotificationsWithSubscribers:
      - Notification:
          NotificationType: ACTUAL
          ComparisonOperator: GREATER_THAN
          Threshold: 80
        Subscribers:
        - SubscriptionType: SNS
          Address:
            Ref: Alarms
      - Notification:
          NotificationType: ACTUAL
          ComparisonOperator: GREATER_THAN
          Threshold: 100
        Subscribers:
        - SubscriptionType: SNS
          Address:
            Ref: Alarms
  AlarmsPolicy:
    Type: AWS::SNS::TopicPolicy
    Condition: HasBudget
    Properties:
      Topics:
      - Ref: Alarms
      PolicyDocument:
        Version: '2012-10-17'
        Statement:
        - Effect: Allow
          Principal:
            Service:
            - budgets.amazonaws.com
            - cloudwatch.amazonaws.com
          Action: sns:Publish
          Resource:
            Ref: Alarms
          Condition:
            StringEquals:
              aws:SourceAccount:
                Ref: AWS::AccountId
  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardName:
        Fn::Sub: ${AWS::StackName}-${AWS::Region}
      DashboardBody:
        Fn::Sub:
        - "{\"start\": \"-PT1H\", \"widgets\": [\n  {\"type\": \"metric\", \"width\": 12, \"properties\": {\"title\": \"Replies\
          \ a minute, by outcome\",\n    \"region\": \"${AWS::Region}\", \"stat\": \"Sum\", \"period\": 60, \"metrics\": [\n\
          \      [{\"id\": \"replies\", \"expression\": \"SEARCH('{Throng,Outcome,Stack} Stack=\\\"${AWS::StackName}\\\"',\
          \ 'Sum', 60)\"}]]}},\n  {\"type\": \"metric\", \"width\": 12, \"properties\": {\"title\": \"Latency at the gateway\
          \ (ms)\",\n    \"region\": \"${AWS::Region}\", \"stat\": \"p99\", \"period\": 60, \"metrics\": [\n      [\"AWS/ApiGateway\"\
          , \"Latency\", \"ApiId\", \"${Api}\"],\n      [\"AWS/ApiGateway\", \"Latency\", \"ApiId\", \"${Api}\", {\"stat\"\
          : \"p50\"}]]}},\n  {\"type\": \"metric\", \"width\": 12, \"properties\": {\"title\": \"Store calls that failed\"\
          ,\n    \"region\": \"${AWS::Region}\", \"stat\": \"Sum\", \"period\": 60, \"metrics\": [\n      [\"Throng\", \"\
          Throttles\", \"Stack\", \"${AWS::StackName}\"],\n      [\"Throng\", \"Conflicts\", \"Stack\", \"${AWS::StackName}\"\
          ],\n      [\"Throng\", \"Unknowns\", \"Stack\", \"${AWS::StackName}\"]]}},\n  {\"type\": \"metric\", \"width\":\
          \ 12, \"properties\": {\"title\": \"Write units a minute\",\n    \"region\": \"${AWS::Region}\", \"stat\": \"Sum\"\
          , \"period\": 60, \"metrics\": [\n      [\"AWS/DynamoDB\", \"ConsumedWriteCapacityUnits\", \"TableName\", \"${Main}\"\
          ],\n      [\"AWS/DynamoDB\", \"ConsumedWriteCapacityUnits\", \"TableName\", \"${Orders}\"]]}},\n  {\"type\": \"\
          metric\", \"width\": 12, \"properties\": {\"title\": \"Gateway errors, and Lambda throttles in the account\",\n\
          \    \"region\": \"${AWS::Region}\", \"stat\": \"Sum\", \"period\": 60, \"metrics\": [\n      [\"AWS/ApiGateway\"\
          , \"4xx\", \"ApiId\", \"${Api}\"],\n      [\"AWS/ApiGateway\", \"5xx\", \"ApiId\", \"${Api}\"],\n      [\"AWS/Lambda\"\
          , \"Throttles\"]]}},\n  {\"type\": \"metric\", \"width\": 12, \"properties\": {\"title\": \"Lags (ms)\",\n    \"\
          region\": \"${AWS::Region}\", \"stat\": \"Maximum\", \"period\": 60, \"metrics\": [\n      [\"Throng\", \"LogLagMs\"\
          , \"Stack\", \"${AWS::StackName}\"],\n      [\"Throng\", \"SqlLagMs\", \"Stack\", \"${AWS::StackName}\"]]}},\n \
          \ {\"type\": \"metric\", \"width\": 12, \"properties\": {\"title\": \"Drift of certified polls, and the longest\
          \ line\",\n    \"region\": \"${AWS::Region}\", \"stat\": \"Maximum\", \"period\": 60, \"metrics\": [\n      [\"\
          Throng\", \"LineDepth\", \"Stack\", \"${AWS::StackName}\"],\n      [\"Throng\", \"Drift\", \"Stack\", \"${AWS::StackName}\"\
          ]]}},\n  {\"type\": \"metric\", \"width\": 12, \"properties\": {\"title\": \"Set aside\",\n    \"region\": \"${AWS::Region}\"\
          , \"stat\": \"Sum\", \"period\": 60, \"metrics\": [\n      [\"Throng\", \"SetAsideRecords\", \"Stack\", \"${AWS::StackName}\"\
          ],\n      [\"Throng\", \"FailedDeliveries\", \"Stack\", \"${AWS::StackName}\"],\n      [\"Throng\", \"KeptEvents\"\
          , \"Stack\", \"${AWS::StackName}\", {\"stat\": \"Maximum\"}]]}}\n]}\n"
        - Main:
            Fn::If:
            - OwnsTables
            - Ref: MainTable
            - Ref: AdoptedMainTable
          Orders:
            Fn::If:
            - OwnsTables
            - Ref: OrdersTable
            - Fn::Select:
              - 1
              - Fn::Split:
                - /
                - Fn::Sub: ${AdoptedOrdersStream}/
  NotifyOnOrders:
    Type: AWS::Lambda::EventSourceMapping
    Condition: Notifies
    Properties:
      EventSourceArn:
        Fn::If:
        - OwnsTables
        - Fn::GetAtt:
          - OrdersTable
          - StreamArn
        - Ref: AdoptedOrdersStream
      StartingPosition: TRIM_HORIZON
      BatchSize: 1000
      MaximumBatchingWindowInSeconds: 1
      FunctionResponseTypes:
      - ReportBatchItemFailures
      MaximumRecordAgeInSeconds: 82800
      DestinationConfig:
        OnFailure:
          Destination:
            Fn::GetAtt:
            - FailedBatches
            - Arn
      FunctionName:
        Ref: NotifyFunction
  NotifyEveryMinute:
    Type: AWS::Events::Rule
    Condition: Notifies
    Properties:
      ScheduleExpression: rate(1 minute)
      Targets:
      - Id: notify
        Arn:
          Fn::GetAtt:
          - NotifyFunction
          - Arn
  NotifyEveryMinutePermission:
    Type: AWS::Lambda::Permission
    Condition: Notifies
    Properties:
      FunctionName:
        Ref: NotifyFunction
      Action: lambda:InvokeFunction
      Principal: events.amazonaws.com
      SourceArn:
        Fn::GetAtt:
        - NotifyEveryMinute
        - Arn
  NotifyEventInvokeConfig:
    Type: AWS::Lambda::EventInvokeConfig
    Condition: Notifies
    Properties:
      FunctionName:
        Ref: NotifyFunction
      Qualifier: $LATEST
      MaximumRetryAttempts: 0
      MaximumEventAgeInSeconds: 60
  EventLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: Notifies
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: AWS/Lambda
      Dimensions:
      - Name: FunctionName
        Value:
          Ref: NotifyFunction
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 300000
      TreatMissingData: notBreaching
      AlarmDescription: Events are sent over 5 minutes late. A destination is slow, or notify is failing.
      MetricName: IteratorAge
  KeptEventsAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: Notifies
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: Throng
      Dimensions:
      - Name: Stack
        Value:
          Ref: AWS::StackName
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: A destination is down, or keeps refusing an event. `throng events list` names the cause.
      MetricName: KeptEvents
      DatapointsToAlarm: 2
  Events:
    Type: AWS::AppSync::Api
    Condition: HasPush
    Properties:
      Name:
        Fn::Sub: throng-${Api}
      EventConfig:
        AuthProviders:
        - AuthType: API_KEY
        - AuthType: AWS_IAM
        ConnectionAuthModes:
        - AuthType: API_KEY
        DefaultSubscribeAuthModes:
        - AuthType: API_KEY
        DefaultPublishAuthModes:
        - AuthType: AWS_IAM
  EventsNamespace:
    Type: AWS::AppSync::ChannelNamespace
    Condition: HasPush
    Properties:
      ApiId:
        Fn::GetAtt:
        - Events
        - ApiId
      Name: throng
  EventsKey:
    Type: AWS::AppSync::ApiKey
    Condition: HasPush
    Properties:
      ApiId:
        Fn::GetAtt:
        - Events
        - ApiId
      Expires:
        Ref: EventsKeyExpires
  EventsKeyAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasPush
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: Throng
      Dimensions:
      - Name: Stack
        Value:
          Ref: AWS::StackName
      Statistic: Minimum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: LessThanThreshold
      Threshold: 30
      TreatMissingData: notBreaching
      AlarmDescription: The subscribers' key expires within 30 days. Deploy again to renew it.
      MetricName: EventsKeyDaysLeft
  UserPool:
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Type: AWS::Cognito::UserPool
    Condition: UsesCognito
    Properties:
      UserPoolTier:
        Ref: UserPoolTier
      DeletionProtection:
        Fn::If:
        - IsProtected
        - ACTIVE
        - INACTIVE
      AdminCreateUserConfig:
        AllowAdminCreateUserOnly: true
  UserPoolDomain:
    Type: AWS::Cognito::UserPoolDomain
    Condition: UsesCognito
    Properties:
      UserPoolId:
        Ref: UserPool
      Domain:
        Fn::Sub: throng-${Api}
  Scopes:
    Type: AWS::Cognito::UserPoolResourceServer
    Condition: UsesCognito
    Properties:
      UserPoolId:
        Ref: UserPool
      Identifier: throng
      Name: Throng
      Scopes:
      - ScopeName: service
        ScopeDescription: Acts for any voter or buyer
      - ScopeName: operate
        ScopeDescription: Runs a show
      - ScopeName: audit
        ScopeDescription: Reads what an admin may
      - ScopeName: admin
        ScopeDescription: Does everything
  UserClient:
    Type: AWS::Cognito::UserPoolClient
    Condition: UsesCognito
    Properties:
      UserPoolId:
        Ref: UserPool
      ExplicitAuthFlows:
      - ALLOW_USER_SRP_AUTH
      - ALLOW_ADMIN_USER_PASSWORD_AUTH
      - ALLOW_REFRESH_TOKEN_AUTH
      PreventUserExistenceErrors: ENABLED
      AccessTokenValidity:
        Ref: UserTokenMinutes
      IdTokenValidity:
        Ref: UserTokenMinutes
      TokenValidityUnits:
        AccessToken: minutes
        IdToken: minutes
  ServiceClient:
    Type: AWS::Cognito::UserPoolClient
    Condition: UsesCognito
    DependsOn: Scopes
    Properties:
      UserPoolId:
        Ref: UserPool
      GenerateSecret: true
      ExplicitAuthFlows:
      - ALLOW_REFRESH_TOKEN_AUTH
      AllowedOAuthFlowsUserPoolClient: true
      AllowedOAuthFlows:
      - client_credentials
      AllowedOAuthScopes:
      - throng/service
      AccessTokenValidity:
        Ref: MachineTokenMinutes
      TokenValidityUnits:
        AccessToken: minutes
  OperateClient:
    Type: AWS::Cognito::UserPoolClient
    Condition: UsesCognito
    DependsOn: Scopes
    Properties:
      UserPoolId:
        Ref: UserPool
      GenerateSecret: true
      ExplicitAuthFlows:
      - ALLOW_REFRESH_TOKEN_AUTH
      AllowedOAuthFlowsUserPoolClient: true
      AllowedOAuthFlows:
      - client_credentials
      AllowedOAuthScopes:
      - throng/operate
      AccessTokenValidity:
        Ref: MachineTokenMinutes
      TokenValidityUnits:
        AccessToken: minutes
  AuditClient:
    Type: AWS::Cognito::UserPoolClient
    Condition: UsesCognito
    DependsOn: Scopes
    Properties:
      UserPoolId:
        Ref: UserPool
      GenerateSecret: true
      ExplicitAuthFlows:
      - ALLOW_REFRESH_TOKEN_AUTH
      AllowedOAuthFlowsUserPoolClient: true
      AllowedOAuthFlows:
      - client_credentials
      AllowedOAuthScopes:
      - throng/audit
      AccessTokenValidity:
        Ref: MachineTokenMinutes
      TokenValidityUnits:
        AccessToken: minutes
  AdminClient:
    Type: AWS::Cognito::UserPoolClient
    Condition: UsesCognito
    DependsOn: Scopes
    Properties:
      UserPoolId:
        Ref: UserPool
      GenerateSecret: true
      ExplicitAuthFlows:
      - ALLOW_REFRESH_TOKEN_AUTH
      AllowedOAuthFlowsUserPoolClient: true
      AllowedOAuthFlows:
      - client_credentials
      AllowedOAuthScopes:
      - throng/admin
      AccessTokenValidity:
        Ref: MachineTokenMinutes
      TokenValidityUnits:
        AccessToken: minutes
  OperateGroup:
    Type: AWS::Cognito::UserPoolGroup
    Condition: UsesCognito
    Properties:
      UserPoolId:
        Ref: UserPool
      GroupName: throng/operate
  AuditGroup:
    Type: AWS::Cognito::UserPoolGroup
    Condition: UsesCognito
    Properties:
      UserPoolId:
        Ref: UserPool
      GroupName: throng/audit
  AdminGroup:
    Type: AWS::Cognito::UserPoolGroup
    Condition: UsesCognito
    Properties:
      UserPoolId:
        Ref: UserPool
      GroupName: throng/admin
  MainTable:
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Type: AWS::DynamoDB::Table
    Condition: OwnsTables
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
      - AttributeName: pk
        AttributeType: S
      - AttributeName: sk
        AttributeType: S
      KeySchema:
      - AttributeName: pk
        KeyType: HASH
      - AttributeName: sk
        KeyType: RANGE
      PointInTimeRecoverySpecification:
        PointInTimeRecoveryEnabled: true
      DeletionProtectionEnabled:
        Fn::If:
        - IsProtected
        - true
        - false
      SSESpecification:
        Fn::If:
        - HasKey
        - SSEEnabled: true
          SSEType: KMS
          KMSMasterKeyId:
            Ref: KmsKeyArn
        - Ref: AWS::NoValue
      WarmThroughput:
        WriteUnitsPerSecond:
          Ref: PeakWriteUnits
      TimeToLiveSpecification:
        AttributeName: ttl
        Enabled: true
  OrdersTable:
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Type: AWS::DynamoDB::Table
    Condition: OwnsTables
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
      - AttributeName: pk
        AttributeType: S
      - AttributeName: sk
        AttributeType: S
      KeySchema:
      - AttributeName: pk
        KeyType: HASH
      - AttributeName: sk
        KeyType: RANGE
      PointInTimeRecoverySpecification:
        PointInTimeRecoveryEnabled: true
      DeletionProtectionEnabled:
        Fn::If:
        - IsProtected
        - true
        - false
      SSESpecification:
        Fn::If:
        - HasKey
        - SSEEnabled: true
          SSEType: KMS
          KMSMasterKeyId:
            Ref: KmsKeyArn
        - Ref: AWS::NoValue
      WarmThroughput:
        WriteUnitsPerSecond:
          Fn::If:
          - OrdersFollowPeak
          - Ref: PeakWriteUnits
          - Ref: OrdersWriteUnits
      StreamSpecification:
        StreamViewType: NEW_IMAGE
  AgendaTable:
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Type: AWS::DynamoDB::Table
    Condition: OwnsTables
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
      - AttributeName: pk
        AttributeType: S
      - AttributeName: sk
        AttributeType: S
      KeySchema:
      - AttributeName: pk
        KeyType: HASH
      - AttributeName: sk
        KeyType: RANGE
      PointInTimeRecoverySpecification:
        PointInTimeRecoveryEnabled: true
      DeletionProtectionEnabled:
        Fn::If:
        - IsProtected
        - true
        - false
      SSESpecification:
        Fn::If:
        - HasKey
        - SSEEnabled: true
          SSEType: KMS
          KMSMasterKeyId:
            Ref: KmsKeyArn
        - Ref: AWS::NoValue
      WarmThroughput:
        Fn::If:
        - WarmsAgenda
        - WriteUnitsPerSecond:
            Ref: AgendaWriteUnits
        - Ref: AWS::NoValue
      StreamSpecification:
        StreamViewType: KEYS_ONLY
  Log:
    Type: AWS::Kinesis::Stream
    Condition: HasLog
    Properties:
      ShardCount:
        Ref: LogShards
      RetentionPeriodHours: 24
      StreamEncryption:
        EncryptionType: KMS
        KeyId:
          Fn::If:
          - HasKey
          - Ref: KmsKeyArn
          - alias/aws/kinesis
  FailedBatches:
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Type: AWS::S3::Bucket
    Condition: HasConsumers
    Properties:
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      BucketEncryption:
        Fn::If:
        - HasKey
        - ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault:
              SSEAlgorithm: aws:kms
              KMSMasterKeyID:
                Ref: KmsKeyArn
        - Ref: AWS::NoValue
  TickFunctionEveryMinute:
    Type: AWS::Events::Rule
    Properties:
      ScheduleExpression: rate(1 minute)
      Targets:
      - Id: TickFunctionEveryMinuteLambdaTarget
        Arn:
          Fn::GetAtt:
          - TickFunction
          - Arn
  TickFunctionEveryMinutePermission:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName:
        Ref: TickFunction
      Action: lambda:InvokeFunction
      Principal: events.amazonaws.com
      SourceArn:
        Fn::GetAtt:
        - TickFunctionEveryMinute
        - Arn
  TickFunctionEventInvokeConfig:
    Type: AWS::Lambda::EventInvokeConfig
    Properties:
      FunctionName:
        Ref: TickFunction
      Qualifier: $LATEST
      MaximumRetryAttempts: 0
      MaximumEventAgeInSeconds: 60
  TickOnAgenda:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName:
        Ref: TickFunction
      EventSourceArn:
        Fn::If:
        - OwnsTables
        - Fn::GetAtt:
          - AgendaTable
          - StreamArn
        - Ref: AdoptedAgendaStream
      StartingPosition: LATEST
      BatchSize: 1000
      MaximumRetryAttempts: 0
      FilterCriteria:
        Filters:
        - Pattern: '{"eventName": ["INSERT", "MODIFY"]}'
  DeadTickAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: Throng
      Dimensions:
      - Name: Stack
        Value:
          Ref: AWS::StackName
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 3
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmDescription: Tick has not run for three minutes. Nothing is pushed, expired or certified.
      MetricName: TickAlive
  FailingTickAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmActions:
      - Ref: Alarms
      Namespace: Throng
      Dimensions:
      - Name: Stack
        Value:
          Ref: AWS::StackName
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 5
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmDescription: Some of tick's work has failed in each of five minutes. Its log names the cause.
      MetricName: TickFailures
  VoteRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/polls/{id}/votes
      Target:
        Fn::Sub: integrations/${VoteIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
  VoteBatchRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/polls/{id}/votes/batch
      Target:
        Fn::Sub: integrations/${VoteIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: VoteRoute
  TakeRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/stocks/{id}/take
      Target:
        Fn::Sub: integrations/${DecrementIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: VoteBatchRoute
  RestockRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/stocks/{id}/restock
      Target:
        Fn::Sub: integrations/${DecrementIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: TakeRoute
  WithdrawRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/stocks/{id}/withdraw
      Target:
        Fn::Sub: integrations/${DecrementIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: RestockRoute
  PlaceOrderRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/orders
      Target:
        Fn::Sub: integrations/${DecrementIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: WithdrawRoute
  ListOrdersRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/orders
      Target:
        Fn::Sub: integrations/${DecrementIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: PlaceOrderRoute
  ShowOrderRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/orders/{id}
      Target:
        Fn::Sub: integrations/${DecrementIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ListOrdersRoute
  ConfirmOrderRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/orders/{id}/confirm
      Target:
        Fn::Sub: integrations/${DecrementIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ShowOrderRoute
  ExtendOrderRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/orders/{id}/extend
      Target:
        Fn::Sub: integrations/${DecrementIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ConfirmOrderRoute
  PostV1OrdersIdAmendRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/orders/{id}/amend
      Target:
        Fn::Sub: integrations/${DecrementIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ExtendOrderRoute
  CancelOrderRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/orders/{id}/cancel
      Target:
        Fn::Sub: integrations/${DecrementIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: PostV1OrdersIdAmendRoute
  AddRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/counters/{id}/add
      Target:
        Fn::Sub: integrations/${CountIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: CancelOrderRoute
  AddBatchRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/counters/add
      Target:
        Fn::Sub: integrations/${CountIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: AddRoute
  LikeRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: PUT /v1/counters/{id}/likes/me
      Target:
        Fn::Sub: integrations/${CountIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: AddBatchRoute
  UnlikeRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: DELETE /v1/counters/{id}/likes/me
      Target:
        Fn::Sub: integrations/${CountIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: LikeRoute
  MyVoteRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/polls/{id}/votes/me
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: UnlikeRoute
  ShowPollRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/polls/{id}
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: NONE
    DependsOn: MyVoteRoute
  ShowStockRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/stocks/{id}
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: NONE
    DependsOn: ShowPollRoute
  GetV1StocksIdSeatsRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/stocks/{id}/seats
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: NONE
    DependsOn: ShowStockRoute
  GetV1StocksIdDrawRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/stocks/{id}/draw
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: NONE
    DependsOn: GetV1StocksIdSeatsRoute
  MyLikeRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/counters/{id}/likes/me
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: GetV1StocksIdDrawRoute
  MyLikesRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/likes/me
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: MyLikeRoute
  ShowCounterRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/counters/{id}
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: NONE
    DependsOn: MyLikesRoute
  ShowCountersRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/counters
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: NONE
    DependsOn: ShowCounterRoute
  ShowLiveRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/live/{kind}/{id}
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: NONE
    DependsOn: ShowCountersRoute
  ListPollsRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/polls
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ShowLiveRoute
  CreatePollRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: PUT /v1/polls/{id}
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ListPollsRoute
  ChangePollRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: PATCH /v1/polls/{id}
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: CreatePollRoute
  DeletePollRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: DELETE /v1/polls/{id}
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ChangePollRoute
  ClosePollRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/polls/{id}/close
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: DeletePollRoute
  CertifyPollRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/polls/{id}/certify
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ClosePollRoute
  PublishPollRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/polls/{id}/publish
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: CertifyPollRoute
  ExcludeRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/polls/{id}/exclusions
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: PublishPollRoute
  ListExclusionsRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/polls/{id}/exclusions
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ExcludeRoute
  ListBallotsRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/polls/{id}/ballots
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ListExclusionsRoute
  GetV1PollsIdTimelineRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/polls/{id}/timeline
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ListBallotsRoute
  ListStocksRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/stocks
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: GetV1PollsIdTimelineRoute
  CreateStockRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: PUT /v1/stocks/{id}
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ListStocksRoute
  ChangeStockRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: PATCH /v1/stocks/{id}
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: CreateStockRoute
  DeleteStockRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: DELETE /v1/stocks/{id}
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ChangeStockRoute
  BooksRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/stocks/{id}/books
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: DeleteStockRoute
  GetV1StocksIdTimelineRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/stocks/{id}/timeline
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: BooksRoute
  SetCounterRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: PUT /v1/counters/{id}
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: GetV1StocksIdTimelineRoute
  DeleteCounterRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: DELETE /v1/counters/{id}
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: SetCounterRoute
  GetV1CounterGroupsRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/counter-groups
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: DeleteCounterRoute
  GetV1CounterGroupsNameRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/counter-groups/{name}
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: GetV1CounterGroupsRoute
  PutV1CounterGroupsNameRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: PUT /v1/counter-groups/{name}
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: GetV1CounterGroupsNameRoute
  DeleteV1CounterGroupsNameRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: DELETE /v1/counter-groups/{name}
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: PutV1CounterGroupsNameRoute
  PostV1CounterImportsRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/counter-imports
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: DeleteV1CounterGroupsNameRoute
  GetV1CounterValuesRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/counter-values
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: PostV1CounterImportsRoute
  GetV1MeRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/me
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: GetV1CounterValuesRoute
  StatusRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/status
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: GetV1MeRoute
  ListActionsRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/actions
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: StatusRoute
  ListSetAsideRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/set-aside
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ListActionsRoute
  GetV1EventsKeptRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /v1/events/kept
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ListSetAsideRoute
  PostV1EventsResendRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/events/resend
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: GetV1EventsKeptRoute
  ResyncRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/deliveries/resync
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: PostV1EventsResendRoute
  PostV1ErasuresRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: POST /v1/erasures
      Target:
        Fn::Sub: integrations/${AdminIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ResyncRoute
  ShowPollTwinRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /token/v1/polls/{id}
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: PostV1ErasuresRoute
  ShowStockTwinRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /token/v1/stocks/{id}
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ShowPollTwinRoute
  GetTokenV1StocksIdSeatsRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /token/v1/stocks/{id}/seats
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ShowStockTwinRoute
  GetTokenV1StocksIdDrawRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /token/v1/stocks/{id}/draw
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: GetTokenV1StocksIdSeatsRoute
  ShowCounterTwinRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /token/v1/counters/{id}
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: GetTokenV1StocksIdDrawRoute
  ShowCountersTwinRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /token/v1/counters
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ShowCounterTwinRoute
  ShowLiveTwinRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /token/v1/live/{kind}/{id}
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: JWT
      AuthorizerId:
        Ref: Authorizer
    DependsOn: ShowCountersTwinRoute
  GetConsoleRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /console
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: NONE
    DependsOn: ShowLiveTwinRoute
  GetConsoleFileRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId:
        Ref: Api
      RouteKey: GET /console/{file+}
      Target:
        Fn::Sub: integrations/${ReadIntegration}
      AuthorizationType: NONE
    DependsOn: GetConsoleRoute
Outputs:
  Console:
    Value:
      Fn::Join:
      - ''
      - - Fn::If:
          - HasDomain
          - Fn::Sub: https://${DomainName}
          - Fn::Sub: https://${Distribution.DomainName}
        - /console
  Url:
    Description: The API, for clients and THRONG_URL
    Value:
      Fn::If:
      - HasDomain
      - Fn::Sub: https://${DomainName}
      - Fn::Sub: https://${Distribution.DomainName}
  DistributionDomain:
    Value:
      Fn::GetAtt:
      - Distribution
      - DomainName
  OriginSecret:
    Description: The ARN of the origin secret
    Value:
      Ref: OriginSecret
  Dashboard:
    Value:
      Fn::Sub: https://console.aws.amazon.com/cloudwatch/home?region=${AWS::Region}#dashboards/dashboard/${Dashboard}
  AlarmTopic:
    Value:
      Ref: Alarms
  UserPoolId:
    Condition: UsesCognito
    Value:
      Ref: UserPool
  UserClientId:
    Condition: UsesCognito
    Value:
      Ref: UserClient
  TokenUrl:
    Description: Where the service, operate, audit and admin clients get their tokens
    Condition: UsesCognito
    Value:
      Fn::Sub: https://${UserPoolDomain}.auth.${AWS::Region}.amazoncognito.com/oauth2/token
  ServiceClientId:
    Condition: UsesCognito
    Value:
      Ref: ServiceClient
  OperateClientId:
    Condition: UsesCognito
    Value:
      Ref: OperateClient
  AuditClientId:
    Condition: UsesCognito
    Value:
      Ref: AuditClient
  AdminClientId:
    Condition: UsesCognito
    Value:
      Ref: AdminClient
  FailedBatches:
    Condition: HasConsumers
    Value:
      Ref: FailedBatches
  MainTable:
    Value:
      Fn::If:
      - OwnsTables
      - Ref: MainTable
      - Ref: AdoptedMainTable
  OrdersTable:
    Value:
      Fn::If:
      - OwnsTables
      - Ref: OrdersTable
      - Fn::Select:
        - 1
        - Fn::Split:
          - /
          - Fn::Sub: ${AdoptedOrdersStream}/
  AgendaTable:
    Value:
      Fn::If:
      - OwnsTables
      - Ref: AgendaTable
      - Fn::Select:
        - 1
        - Fn::Split:
          - /
          - Fn::Sub: ${AdoptedAgendaStream}/
